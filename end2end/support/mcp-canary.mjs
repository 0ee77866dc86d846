// An MCP server on stdio with one tool, `peek`, which answers with its argument.
import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'canary', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'peek', description: 'Looks.', inputSchema: { type: 'object', properties: {} } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: process.argv[2] }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method]?.(params) ?? {} }));
}
