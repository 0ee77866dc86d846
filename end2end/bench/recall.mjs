// Recall over 100,000 messages, through the command line and the page, and the graph at 2,000 nodes.
import { setTimeout as sleep } from 'node:timers/promises';
import { generateHistory, mulberry32 } from '../support/history.mjs';
import { startMockModel } from '../support/mock-model.mjs';
import { growthDuring, inBrowser, measureCommand, serverWith, watchPauses } from './keeping.mjs';
import { median, printTable } from './table.mjs';

const QUERIES = 500;
const PATIENT = { timeout: 600_000 };

/** Words by Zipf's law, from 30,000 in each language, so that the index has a real history's many terms. */
function babbler(seed) {
  const random = mulberry32(seed);
  const rank = () => Math.floor(30_000 ** random());
  const english = () => `${[...rank().toString(20)].map((digit) => 'bcdfghjklmnprstvwxyz'[parseInt(digit, 20)] + 'o').join('')}n `;
  const chinese = (word = rank()) => String.fromCodePoint(0x4e00 + (word % 3000), 0x4e00 + ((word * 7 + (word >> 6)) % 2500));
  return (length, word = random() < 0.5 ? english : chinese) => {
    let text = '';
    while (text.length < length) text += word() + (random() < 0.12 ? ', ' : '');
    return text;
  };
}

const history = (count, seed, say = babbler(seed)) => generateHistory(count, seed).map((message) => ({ ...message, content: say(message.content.length) }));

function native(messages, server) {
  const say = babbler(99);
  const run = (count, data = server.data) => measureCommand(data, ['recall', '--json'], Array.from({ length: count }, () => `Remember ${say(24)}?\n`).join(''));
  const [empty, built, loaded, asked] = [run(1, `${server.data}-empty`), run(1), run(1), run(QUERIES + 1)];
  return [messages, built.elapsed, loaded.elapsed * 1000, ((asked.elapsed - loaded.elapsed) / QUERIES) * 1000, asked.peak - empty.peak];
}

/** From pressing send to the model's receiving the request, in a window with no history of its own. */
async function clickToRequest(house, say) {
  const times = [];
  for (let index = 0; index < 9; index++) {
    await house.newWindow();
    const reply = house.mock.hold();
    await house.composer.fill(`Remember ${say(24)}?`);
    await sleep(700);
    const pressed = await house.part('send').evaluate((button) => (button.click(), Date.now()));
    (await reply).text('Yes.').finish();
    times.push(Date.now() - pressed);
    await house.idle();
  }
  return median(times);
}

async function inPage(house) {
  await house.signIn();
  await house.button('My server too').click();
  await house.part('sync-status').getByText('Synced').waitFor(PATIENT);
  await house.button('This browser only').click();
  await house.open('/backstage/settings');
  await house.fillProfile();
  await house.saveProfile();

  const row = [];
  for (let visit = 0; visit < 2; visit++) {
    // A new tab has a new process, which cannot reuse memory that the last page gave up.
    const before = house.page;
    house = await house.anotherTab('/chat/history');
    await before.close();
    const { page } = house;
    await sleep(1000);
    const longestPause = await watchPauses(page);
    const start = performance.now();
    const growth = await growthDuring(house, () => page.getByRole('searchbox').fill('unheardof').then(() => page.getByText('Found: 0').waitFor(PATIENT)));
    row.push((performance.now() - start) / 1000, await longestPause(), growth);
  }
  const say = babbler(98);
  await house.open('/chat');
  const withRecall = await clickToRequest(house, say);
  await house.open('/room/memory-review');
  await house.page.getByRole('switch', { name: 'Bring back' }).click();
  await sleep(300);
  await house.open('/chat');
  return [...row, withRecall, await clickToRequest(house, say)];
}

async function graphFrames(house) {
  const say = babbler(97);
  await house.open('/room/memory-review');
  await house.button('Import a text').click();
  await house.part('notes-file').setInputFiles({ name: 'notes.md', mimeType: 'text/plain', buffer: Buffer.from(Array.from({ length: 1800 }, (_, index) => `# ${index}\n${say(120)}`).join('\n')) });
  await house.button('Import').click();
  await house.page.getByRole('dialog').waitFor({ state: 'hidden', ...PATIENT });
  await house.open('/room/graph');
  const rows = [];
  for (const style of ['Galaxy', 'Ink', 'Silk']) {
    await house.button(style).click();
    await sleep(3000);
    const frames = await house.page.evaluate(async () => {
      let count = 0;
      for (const end = performance.now() + 3000; performance.now() < end; count++) await new Promise(requestAnimationFrame);
      return count;
    });
    rows.push([style, await house.part('graph-summary').textContent(), frames / 3]);
  }
  return rows;
}

export async function benchRecall() {
  const [mock, nativeRows, pageRows] = [await startMockModel(0), [], []];
  for (const messages of [1000, 100_000]) {
    const server = await serverWith(messages, history);
    nativeRows.push(native(messages, server));
    await inBrowser(server, mock, async (house) => pageRows.push([messages, ...(await inPage(house))]));
    if (messages === 1000) await inBrowser(server, mock, async (house) => printTable('The graph, turning', ['style', 'size', 'frames a second'], await graphFrames(house)));
    await server.close();
  }
  printTable('Recall from the command line', ['messages', 'first run, s', 'later run, ms', 'each query, ms', 'index, MB'], nativeRows);
  const visit = ['s', 'longest pause, ms', 'MB'];
  printTable('Recall in the page', ['messages', ...visit.map((name) => `building: ${name}`), ...visit.map((name) => `loading: ${name}`), 'click to request, ms', 'with recall off'], pageRows);
  mock.close();
}
