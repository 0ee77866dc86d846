// Stands in for kimi-core, with the limits that the real one has.
import { listen } from './servers.mjs';

export const CORE_KEY = 'core-secret';

export async function startMockCore() {
  const core = { calls: [], rows: new Map(), found: 'No memories found.', isDown: false };
  const store = ({ op, collection, id, entry }) => {
    const row = core.rows.get(id ?? entry?.id);
    if (op === 'list') return [...core.rows.values()].filter((each) => each.collection === collection).map((each) => each.entry);
    if (op === 'get') return row?.collection === collection ? row.entry : null;
    if (op === 'delete') return (row?.collection === collection && core.rows.delete(id), null);
    if (op !== 'put') throw new Error(`${op} must never be called`);
    if (row && row.collection !== collection) throw new Error(`id "${entry.id}" already exists in collection "${row.collection}"`);
    const merged = { ...row?.entry, ...entry, updatedAt: new Date().toISOString() };
    core.rows.set(entry.id, { collection, entry: merged });
    return merged;
  };
  const tools = {
    memory_search_safe: () => core.found,
    reentry: () => '# Re-entry Context\n\nSTANDING',
    chat_threads: () => '[]',
    chat_write: ({ threadId }) => JSON.stringify({ ok: /^[\w.-]{1,128}$/.test(threadId) }),
    memory_write: ({ title, summary, content }) => `Memory saved: ${title.length + summary.length + content.length}`,
    store: (request) => JSON.stringify(store(request)),
  };
  const server = await listen(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray());
    const { accept = '', authorization } = incoming.headers;
    if (core.isDown) return response.destroy();
    if (body.length > 100 * 1024) return response.writeHead(413).end('<!DOCTYPE html>');
    if (incoming.url !== '/mcp' || authorization !== `Bearer ${CORE_KEY}`) return response.writeHead(401).end('{"error":"Unauthorized"}');
    if (!accept.includes('application/json') || !accept.includes('text/event-stream')) return response.writeHead(406).end();
    const { id, params } = JSON.parse(body);
    core.calls.push({ name: params.name, ...params.arguments });
    let result;
    try {
      result = { content: [{ type: 'text', text: tools[params.name](params.arguments) }] };
    } catch (error) {
      result = { content: [{ type: 'text', text: JSON.stringify({ error: error.message }) }], isError: true };
    }
    // In two writes, the first of which may end inside a character.
    const event = Buffer.from(`event: message\ndata: ${JSON.stringify({ result, jsonrpc: '2.0', id })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event.subarray(0, 1001));
    response.end(event.subarray(1001));
  });
  const named = (name) => core.calls.filter((call) => call.name === name);
  return Object.assign(core, server, { named, env: { KIMI_CORE_URL: server.url, KIMI_API_KEY: CORE_KEY } });
}
