import { PASSWORD } from './servers.mjs';

/** Calls the server as a signed-in browser would, without one. */
export async function ownerOf({ url }) {
  const post = (path, body, headers) => fetch(`${url}/api/${path}`, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json', ...headers } });
  const cookie = (await post('auth', { knock: { sign_in: { password: PASSWORD } } })).headers.getSetCookie().map((line) => line.split(';')[0]).join('; ');
  const call = (path, body = {}, headers = {}) => post(path, body, { cookie, ...headers });
  let jobs = 0;
  /** One whole turn, as its frames. */
  const turn = async (path, model, text, more) => {
    const response = await call(path, { turn: { job: `job-${++jobs}`, model, prompt: { system: 'Be kind.', turns: [{ text }] }, ...more } });
    return (await response.text()).split('\n').filter(Boolean).map((line) => JSON.parse(line));
  };
  return { call, turn, cookie };
}
