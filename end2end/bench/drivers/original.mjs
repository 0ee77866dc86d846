// The original kimi-room (Next.js). All its state is in the browser.
import { generateHistory, toKimiRoom } from '../../support/history.mjs';

const STORES = ['keepsake', 'piece', 'book', 'concept', 'memo', 'calendar', 'memory', 'chat', 'track', 'activeState', 'sleep', 'blob'];

/** Runs in the page. Returns whether the thread fitted in localStorage. */
async function seedStorage({ preferences, session, entry, stores }) {
  for (const [key, value] of Object.entries(preferences)) localStorage.setItem(key, value);
  const opening = indexedDB.open('kimi', 2);
  opening.onupgradeneeded = () => stores.forEach((name) => opening.result.createObjectStore(name, { keyPath: 'id' }));
  await new Promise((done) => (opening.onsuccess = done));
  const transaction = opening.result.transaction('chat', 'readwrite');
  transaction.objectStore('chat').put(JSON.parse(entry));
  await new Promise((done) => (transaction.oncomplete = done));
  try {
    localStorage.setItem('kimi-web:chat:session', session);
    return true;
  } catch {
    return false;
  }
}

/** Runs in the page. The longest start of the thread that localStorage accepts. */
function countMessagesThatFit(json) {
  const session = JSON.parse(json);
  let [fits, tooMany] = [0, session.msgs.length + 1];
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    try {
      localStorage.setItem('kimi-web:chat:session', JSON.stringify({ ...session, msgs: session.msgs.slice(0, count) }));
      fits = count;
    } catch {
      tooMany = count;
    }
  }
  return fits;
}

/** A page on the app's origin that has loaded, and so cached, nothing of the app. */
async function blankPage(context, origin) {
  const page = await context.newPage();
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${origin}/seed`);
  return page;
}

export default {
  homePath: '/room',
  selectors: {
    thread: '[data-kimi-chat-root]',
    composer: '[data-kimi-composer] textarea',
    send: 'button[aria-label="发送"]',
    stop: 'button[aria-label="停"]',
    notices: '[role="alert"]',
  },
  loads: {
    chat: {},
    'chat, with first-visit splash': { firstVisit: true },
    home: { path: '/room', control: 'a[aria-label="open chat"]' },
  },

  hasStarted: (control) => Object.keys(document.querySelector(control)).some((key) => key.startsWith('__reactProps')),

  async prepare({ context, browserUrl, modelUrl, model, history, firstVisit }) {
    const { session, entry } = toKimiRoom(history);
    const profile = { id: 'mock', name: 'Mock', format: 'openai', endpoint: modelUrl, apiKey: 'mock-key', models: [model] };
    const preferences = {
      'kimi-llm-settings': JSON.stringify({ profiles: [profile], activeProfileId: profile.id, activeModel: model }),
      'kimi-web:chat:theme': 'night', // otherwise it follows the clock
      ...(!firstVisit && { 'kimi-entry-seen': '1' }),
    };
    const page = await blankPage(context, browserUrl);
    const fitted = await page.evaluate(seedStorage, { preferences, session: JSON.stringify(session), entry: JSON.stringify(entry), stores: STORES });
    await page.close();
    return fitted ? '/chat' : `/chat?session=${entry.id}`;
  },

  async messageCeiling({ context, serverUrl }) {
    const page = await blankPage(context, serverUrl);
    return page.evaluate(countMessagesThatFit, JSON.stringify(toKimiRoom(generateHistory(50_000)).session));
  },

  savedText: ({ page }) => page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open('kimi'));
    const threads = await result(database.transaction('chat').objectStore('chat').getAll());
    return localStorage.getItem('kimi-web:chat:session') + JSON.stringify(threads);
  }),
};
