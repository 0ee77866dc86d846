import AxeBuilder from '@axe-core/playwright';
import { PAGES, PHONE, ROOMS, expect, probeTest, test } from '../support/test.mjs';

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`)), page.url()).toEqual([]);
}

test.use({ ...PHONE, reducedMotion: 'reduce' });

for (const theme of ['Night', 'Day']) {
  const setTheme = async (house) => {
    await house.open('/settings');
    await house.button(theme).click();
    await expect(house.page.locator('html')).toHaveAttribute('data-theme', theme.toLowerCase());
  };

  test(`axe finds nothing by ${theme}`, async ({ house, page, mock }) => {
    test.slow();
    await setTheme(house);
    await house.fillProfile({ more: {} });
    await expectAccessible(page);
    await house.saveProfile();
    await house.open('/chat');
    await expectAccessible(page);
    mock.next((reply) => reply.text('<think>hm</think>**Hello**\n\n> there').finish());
    await house.talk('hello');
    mock.next((reply) => reply.refuse(401, 'invalid_api_key'));
    await house.talk('again');
    await expectAccessible(page);
    await house.part('more').click();
    await expectAccessible(page);
    for (const path of PAGES) {
      await house.open(path);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
    }
  });

  test(`axe finds nothing in furnished rooms by ${theme}`, async ({ house, page }) => {
    test.slow();
    await setTheme(house);
    await house.open('/room/keepsakes');
    await house.button('Show a sample household').click();
    await house.part('postcard').first().click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessible(page);
    for (const path of ROOMS) {
      await house.open(path);
      await expectAccessible(page);
    }
    await house.open('/room/study');
    await house.part('spine').first().click();
    await expect(page).toHaveURL(/reading/);
    await expect(house.part('page')).toBeVisible();
    await expectAccessible(page);
  });

  probeTest(`axe finds nothing on a full landing by ${theme}`, async ({ house, page }) => {
    await setTheme(house);
    await expectAccessible(page);
    await house.open('/room');
    await expectAccessible(page);
  });
}

test('the first paint has the right theme, and nothing shifts after it', async ({ house, page }) => {
  await house.open('/settings');
  await house.button('Day').click();
  await expect.poll(() => house.stored('records')).toContain('"day"');
  await page.addInitScript(() => {
    Object.assign(window, { shifted: 0, themes: new Set() });
    new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shifted += value))).observe({ type: 'layout-shift', buffered: true });
    const look = () => (document.body && window.themes.add(document.documentElement.dataset.theme), requestAnimationFrame(look));
    look();
  });
  for (const path of ['/', '/room', '/backstage', '/chat']) {
    await house.open(path);
    await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
    const { shifted, themes } = await page.evaluate(() => ({ shifted: window.shifted, themes: [...window.themes] }));
    expect([shifted < 0.001, themes], `${path} shifted by ${shifted}`).toEqual([true, ['day']]);
  }
});

for (const [path, budget] of [['/room', 350_000], ['/', 400_000], ['/chat', 450_000]]) {
  test(`a cold ${path} is usable within ${budget / 1000} kB, pictures included`, async ({ house, page }) => {
    await page.addInitScript(() => new MutationObserver(() => (window.readyAt ??= performance.now())).observe(document, { subtree: true, attributeFilter: ['data-ready'] }));
    await house.open(path);
    await page.waitForLoadState('networkidle');
    const bytes = await page.evaluate(() => {
      const counts = ({ name, startTime }) => startTime <= window.readyAt || name.includes('/art/');
      return performance.getEntries().filter(counts).reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    });
    console.log(`${path}: ${Math.round(bytes / 1000)} kB`);
    expect(bytes).toBeGreaterThan(100_000);
    expect(bytes).toBeLessThanOrEqual(budget);
  });
}
