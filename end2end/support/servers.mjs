import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const BINARIES = { release: inProject('target/dist/kimi-room'), probes: inProject('target/probes/kimi-room') };

/** Runs a copy of the binary alone in an empty folder, with no environment. */
export async function startBinary(build, options = ['--addr', '127.0.0.1:0']) {
  const folder = await mkdtemp(join(tmpdir(), 'kimi-room-'));
  await copyFile(BINARIES[build], join(folder, 'kimi-room'));
  const child = spawn(join(folder, 'kimi-room'), ['serve', ...options], { cwd: folder, env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), exited]);
  const [url] = /http:\S+/.exec(greeting) ?? [];
  if (!url) throw new Error(`the ${build} server did not start`);
  const close = async () => {
    child.kill();
    await exited;
    await rm(folder, { recursive: true });
  };
  return { url, pid: child.pid, close };
}

async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** Stands at one address for whichever server `upstream` names. Without one, the network is down. */
export async function startRelay(upstream) {
  const relay = { upstream, paths: [], withholds: () => false };
  const answer = (incoming, response) => {
    relay.paths.push(incoming.url);
    if (!relay.upstream) return response.destroy();
    if (relay.withholds(incoming.url)) return response.writeHead(404).end();
    const onward = request(relay.upstream + incoming.url, { headers: incoming.headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    onward.on('error', () => response.destroy()).end();
  };
  return Object.assign(relay, await listen(answer));
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm', '.svg': 'image/svg+xml' };

/** The plainest of hosts: it redirects a folder to its slash, and answers anything unknown with `fallback`. */
export function startStaticHost(fallback) {
  const site = inProject('target/dist/site');
  return listen(async (incoming, response) => {
    const { pathname, search } = new URL(incoming.url, 'http://host');
    const found = await stat(join(site, pathname)).catch(() => null);
    if (found?.isDirectory() && !pathname.endsWith('/')) return response.writeHead(301, { location: `${pathname}/${search}` }).end();
    const file = join(site, found ? pathname : fallback.file, found?.isDirectory() ? 'index.html' : '');
    response.writeHead(found ? 200 : fallback.status, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' }).end(await readFile(file));
  });
}
