// SillyTavern. Its state is on its server, so this driver overwrites that server's settings: use a scratch data folder.
import { toSillyTavernRows } from '../../support/history.mjs';

const AVATAR = 'Bench.png';
const CHAT_FILE = { avatar_url: AVATAR, file_name: 'bench' };

async function connect(serverUrl) {
  const greeting = await fetch(`${serverUrl}/csrf-token`);
  const headers = {
    'content-type': 'application/json',
    'x-csrf-token': (await greeting.json()).token,
    cookie: greeting.headers.getSetCookie().map((cookie) => cookie.split(';')[0]).join('; '),
  };
  return async (path, body = {}) => {
    const response = await fetch(`${serverUrl}/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response.text();
  };
}

export default {
  homePath: '/',
  selectors: { thread: '#chat', composer: '#send_textarea', send: '#send_but', stop: '#mes_stop', notices: '.toast, dialog[open]' },
  loads: { chat: {} },

  hasStarted: () => !!document.querySelector('#chat .mes'),

  async prepare({ serverUrl, modelUrl, model, history }) {
    const post = await connect(serverUrl);
    await post('characters/create', { ch_name: 'Bench', file_name: 'Bench', description: 'A kind companion.' });
    await post('characters/merge-attributes', { avatar: AVATAR, chat: CHAT_FILE.file_name });
    await post('chats/save', { ...CHAT_FILE, chat: toSillyTavernRows(history), force: true });

    const settings = JSON.parse(JSON.parse(await post('settings/get')).settings);
    Object.assign(settings, { firstRun: false, main_api: 'openai', active_character: AVATAR });
    Object.assign(settings.power_user, { auto_connect: true, auto_load_chat: true });
    Object.assign(settings.oai_settings, { chat_completion_source: 'custom', custom_url: modelUrl, custom_model: model, stream_openai: true });
    await post('settings/save', settings);
    return '/';
  },

  savedText: async ({ serverUrl }) => (await connect(serverUrl))('chats/get', CHAT_FILE),
};
