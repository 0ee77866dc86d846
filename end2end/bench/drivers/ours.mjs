// This project, through its page handles. It is set up as a person would: by the form and by an import.
import { toSillyTavernRows } from '../../support/history.mjs';

const handle = (id) => `[data-testid="${id}"]`;
const SET_UP_LIMIT_MS = 120_000;

async function visit(page, url) {
  await page.goto(url);
  await page.waitForSelector('html[data-ready]');
}

async function addProfile(page, origin, endpoint, model, budget) {
  await visit(page, `${origin}/backstage/settings`);
  await page.click(handle('profile-add'));
  await page.fill(handle('profile-endpoint'), endpoint);
  await page.fill(handle('profile-key'), 'mock-key');
  await page.fill(handle('profile-models'), model);
  if (budget) {
    await page.click('summary');
    await page.getByLabel('Context budget').fill(budget);
  }
  await page.click(handle('profile-save'));
  await page.waitForSelector(handle('profile-saved'));
}

async function importHistory(page, origin, history) {
  const lines = toSillyTavernRows(history).map((row) => JSON.stringify(row));
  await visit(page, `${origin}/backstage/ops`);
  await page.setInputFiles(handle('import-file'), { name: 'bench.jsonl', mimeType: 'application/json', buffer: Buffer.from(lines.join('\n')) });
  await page.click(handle('import-confirm'));
  await page.waitForSelector(handle('import-report'));
}

/** Keeps the person's data and drops the app's cached code, so that the next load is cold. */
async function forgetCode(page, origin) {
  await page.goto('about:blank');
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'service_workers,cache_storage' });
  await cdp.send('Network.clearBrowserCache');
}

/** Runs in the page. Every value in every IndexedDB store, as text. */
async function storedText() {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const readable = (_, value) => (ArrayBuffer.isView(value) ? new TextDecoder().decode(value) : typeof value === 'bigint' ? String(value) : value);
  let text = '';
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const store of database.objectStoreNames) text += JSON.stringify(await result(database.transaction(store).objectStore(store).getAll()), readable);
    database.close();
  }
  return text;
}

export default {
  homePath: '/room',
  selectors: { thread: handle('thread'), composer: handle('composer'), send: handle('send'), stop: handle('stop'), notices: '[role="alert"]' },
  loads: {
    chat: {},
    home: { path: '/room', control: handle('open-chat') },
    foyer: { path: '/', control: handle('enter') },
  },

  hasStarted: () => document.documentElement.hasAttribute('data-ready'),

  async prepare({ context, browserUrl, modelUrl, model, history, budget }) {
    const page = await context.newPage();
    page.setDefaultTimeout(SET_UP_LIMIT_MS);
    await addProfile(page, browserUrl, modelUrl, model, budget);
    if (history.length > 0) await importHistory(page, browserUrl, history);
    await forgetCode(page, browserUrl);
    await page.close();
    return '/chat';
  },

  savedText: ({ page }) => page.evaluate(storedText),
};
