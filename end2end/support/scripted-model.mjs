// A loopback model in the three dialects that the CLIs speak. Each request reads 1210 tokens, 1000 of them cached.
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, readJson } from './servers.mjs';

export const GREETING = 'Good evening, 你好。';

/** Each dialect turns one answer into events: how it opens, a word, a tool call, and how it ends. */
const DIALECTS = {
  messages: ({ model }, id) => {
    const usage = { input_tokens: 10, cache_read_input_tokens: 1000, cache_creation_input_tokens: 200, output_tokens: 1 };
    const block = (content_block) => ({ type: 'content_block_start', index: 0, content_block });
    const delta = (more) => ({ type: 'content_block_delta', index: 0, delta: more });
    return {
      open: (tool) => [
        { type: 'message_start', message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage } },
        block(tool ? { type: 'tool_use', id: `toolu_${id}`, name: tool.name, input: {} } : { type: 'text', text: '' }),
        ...(tool ? [delta({ type: 'input_json_delta', partial_json: JSON.stringify(tool.input) })] : []),
      ],
      word: (text) => delta({ type: 'text_delta', text }),
      close: (tool) => [
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 7 } },
        { type: 'message_stop' },
      ],
    };
  },
  responses: (_, id) => {
    const message = (text) => ({ type: 'message', id: `msg_${id}`, role: 'assistant', content: text ? [{ type: 'output_text', text }] : [] });
    const call = ({ name, input }) => ({
      id: `fc_${id}`, call_id: `call_${id}`, name,
      ...(typeof input === 'string' ? { type: 'custom_tool_call', input } : { type: 'function_call', arguments: JSON.stringify(input) }),
    });
    const usage = { input_tokens: 1210, input_tokens_details: { cached_tokens: 1000 }, output_tokens: 7, total_tokens: 1217 };
    return {
      open: (tool) => [{ type: 'response.created', response: { id: `resp_${id}` } }, ...(tool ? [] : [{ type: 'response.output_item.added', item: message() }])],
      word: (delta) => ({ type: 'response.output_text.delta', item_id: `msg_${id}`, delta }),
      close: (tool, text) => [
        { type: 'response.output_item.done', item: tool ? call(tool) : message(text) },
        { type: 'response.completed', response: { id: `resp_${id}`, usage } },
      ],
    };
  },
  completions: ({ model }, id) => {
    const chunk = (delta, more) => ({ id: `chat_${id}`, object: 'chat.completion.chunk', model, choices: [{ index: 0, delta, ...more }] });
    const call = ({ name, input }) => ({ index: 0, id: `call_${id}`, type: 'function', function: { name, arguments: JSON.stringify(input) } });
    const usage = { prompt_tokens: 1210, completion_tokens: 7, total_tokens: 1217, prompt_tokens_details: { cached_tokens: 1000 } };
    return {
      open: (tool) => [chunk({ role: 'assistant', ...(tool && { tool_calls: [call(tool)] }) })],
      word: (content) => chunk({ content }),
      close: (tool) => [{ ...chunk({}, { finish_reason: tool ? 'tool_calls' : 'stop' }), usage }, '[DONE]'],
    };
  },
};

export async function startScriptedModel() {
  /** `script` holds the next answers: `{ tool }`, or `{ words, until, isCut }`. While `status` is set, every request is refused. */
  const model = { requests: [], script: [], status: null };
  const server = await listen(async (incoming, response) => {
    const dialect = DIALECTS[new URL(incoming.url, 'http://host').pathname.split('/').at(-1)];
    if (!dialect || incoming.method !== 'POST') return response.writeHead(404).end();
    const json = await readJson(incoming);
    const request = { json, text: JSON.stringify(json), headers: incoming.headers, isClosed: false };
    const { open, word, close } = dialect(json, model.requests.push(request));
    response.on('close', () => (request.isClosed = true));
    if (model.status) {
      const type = model.status === 429 ? 'rate_limit_error' : 'authentication_error';
      return response.writeHead(model.status, { 'content-type': 'application/json', 'retry-after': '0' }).end(JSON.stringify({ type: 'error', error: { type, message: `scripted ${type}` } }));
    }
    const { tool, words = tool ? [] : GREETING.split(/(?<= )/), until, isCut } = model.script.shift() ?? {};
    const send = (event) => response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    open(tool).forEach(send);
    for (const [index, text] of words.entries()) {
      if (index > 0) await (until ?? sleep(1));
      send(word(text));
    }
    if (isCut) return sleep(300).then(() => response.destroy());
    close(tool, words.join('')).forEach(send);
    response.end();
  });
  /** Has the next answer stop after its first word, until the returned function is called. */
  const hold = (...words) => {
    let release;
    model.script.push({ words, until: new Promise((resolve) => (release = resolve)) });
    return release;
  };
  return Object.assign(model, server, { hold });
}
