// The official MCP client, on either transport.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { BINARIES } from './servers.mjs';

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  /** Resolves to the answer's text, and rejects with a refusal's. */
  const use = async (name, input = {}) => {
    const { content: [{ text }], isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(text);
    return text;
  };
  return Object.assign(client, { use });
}

export const overHttp = ({ url }, token) => connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers: { authorization: `Bearer ${token}` } } }));
export const overStdio = ({ data, folder }, env = {}) => connect(new StdioClientTransport({ command: BINARIES.release, args: ['mcp', '--data', data], cwd: folder, env }));
