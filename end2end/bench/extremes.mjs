// Threads that are short but heavy. Each is set up through the page, then opened afresh and used.
import { setTimeout as sleep } from 'node:timers/promises';
import { proseWriter } from '../support/history.mjs';
import { House } from '../support/house.mjs';
import { Tab, withBrowser } from './browser.mjs';
import { measureTyping } from './performance.mjs';

const write = proseWriter(3);
const row = (mes, more) => ({ name: 'Bench', mes, send_date: 1.7e12, ...more });

async function scrollUp({ page }, steps) {
  for (let step = 0; step < steps; step++) {
    await page.getByTestId('thread').evaluate((frame) => (frame.scrollTop -= 700));
    await sleep(50);
  }
}

export const EXTREMES = {
  '100,000 characters': {
    arrange: (house) => house.importRows([row(write(100_000, 0.15))]),
    use: (house) => scrollUp(house, 60).then(() => house.talk('Thank you.')),
  },
  '200 pictures': {
    async arrange(house) {
      await house.open('/chat');
      for (let index = 0; index < 200; index += 4) {
        const colours = [0, 1, 2, 3].map((more) => `hsl(${index + more} 60% 50%)`);
        await house.part('attach').setInputFiles(await Promise.all(colours.map((colour) => house.picture(1600, 1200, 'image/jpeg', colour))));
        await house.part('attachment').nth(3).waitFor();
        await house.talk('Look.');
      }
    },
    use: (house) => scrollUp(house, 100).then(() => house.talk('All of them.')),
  },
  '50 candidates': {
    arrange: (house) => house.importRows([row('Hello', { is_user: true }), row('The first.', { swipes: Array.from({ length: 50 }, () => write(1000, 0.15)), swipe_id: 0 })]),
    async use(house) {
      for (let shown = 2; shown <= 50; shown++) {
        await house.part('next').click();
        await house.part('candidates').getByText(`${shown}/50`).waitFor();
      }
    },
  },
};

export function measureExtreme({ driver, serverUrl, mock }, { arrange, use }, result) {
  return withBrowser(async (context) => {
    const path = await driver.prepare({ context, browserUrl: serverUrl, modelUrl: mock.url, model: 'quick', history: [] });
    const setting = new House(await context.newPage(), mock, serverUrl);
    await arrange(setting);
    await setting.page.close();
    const tab = await Tab.create(context, driver);
    await tab.open(serverUrl + path);
    result.openCpuMs = await tab.cpuMs();
    await sleep(3000);
    await measureTyping(tab, result);
    result.longestTaskCpuMs = await tab.longestTaskMsDuring(() => use(new House(tab.page, mock)));
  });
}
