import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const BINARIES = { release: inProject('target/dist/kimi-room'), probes: inProject('target/probes/kimi-room') };

export const PASSWORD = 'a lamp in the window';

/** Runs the binary in an empty folder, with no environment but `env`. Its data outlasts `stop`, and goes with `close`. */
export async function startBinary(build, env = {}, { folder, port = 0, under = [] } = {}) {
  folder ??= await mkdtemp(join(tmpdir(), 'kimi-room-'));
  const data = join(folder, 'data');
  const [program, ...words] = [...under, BINARIES[build], 'serve', '--addr', `127.0.0.1:${port}`, '--data', data];
  const child = spawn(program, words, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const server = { pid: child.pid, folder, data, log: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (server.log += text));
  const exited = once(child, 'close');
  await Promise.race([once(child.stdout, 'data'), exited]);
  const [, url] = /is at (http:\S+)/.exec(server.log) ?? [];
  if (!url) throw new Error(`the ${build} server did not start: ${server.log}`);
  const stop = (signal) => (child.kill(signal), exited);
  return Object.assign(server, {
    url,
    stop,
    /** Starts it again at the same address, on the same data. */
    again: (newEnv = env) => startBinary(build, newEnv, { folder, port: new URL(url).port }),
    close: () => stop().then(() => rm(folder, { recursive: true, force: true })),
    run: (...options) => spawnSync(BINARIES[build], [...options, '--data', data], { encoding: 'utf8', env, cwd: folder, maxBuffer: 1 << 30 }),
    /** For a command that calls a mock in this process, which must go on answering. */
    runLater: (newEnv, ...options) => promisify(execFile)(BINARIES[build], [...options, '--data', data], { env: newEnv, cwd: folder }),
    async exported() {
      await server.runLater(env, 'export', '--format', 'json', '--out', 'records.json');
      return JSON.parse(await readFile(join(folder, 'records.json'), 'utf8'));
    },
  });
}

export const readJson = async (incoming) => JSON.parse(Buffer.concat(await incoming.toArray()));

export async function listen(answer) {
  const server = createServer({ noDelay: true }, answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, close, cut: () => server.closeAllConnections() };
}

export async function freePort() {
  const { url, close } = await listen();
  close();
  return new URL(url).port;
}

/** Stands at one address for whichever server `upstream` names. Without one, the network is down. */
export async function startRelay(upstream) {
  const relay = { upstream, paths: [], withholds: () => false };
  const answer = (incoming, response) => {
    relay.paths.push(incoming.url);
    if (!relay.upstream) return response.destroy();
    if (relay.withholds(incoming.url)) return response.writeHead(404).end();
    const onward = request(relay.upstream + incoming.url, { method: incoming.method, headers: incoming.headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    incoming.pipe(onward.on('error', () => response.destroy()));
    response.on('close', () => onward.destroy());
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
