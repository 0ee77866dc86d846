// A real PostgreSQL with TLS, and pgbouncer in transaction mode in front of it, on free loopback ports.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './servers.mjs';

const DEBIAN = '/usr/lib/postgresql';

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'kimi-postgres-'));
  const PATH = [...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => `${DEBIAN}/${version}/bin`), process.env.PATH, '/usr/sbin'].join(':');
  // Neither will run as root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { cwd: folder, env: { PATH }, stdio: 'pipe', ...user };
  const run = (line, ...more) => execFileSync(line.split(' ')[0], [...line.split(' ').slice(1), ...more], { ...options, encoding: 'utf8' });
  const start = async ([program, ...words], readiness) => {
    const child = spawn(program, words, options);
    const exited = once(child, 'exit');
    let log = '';
    await Promise.race([new Promise((done) => child.stderr.on('data', (text) => (log += text).includes(readiness) && done())), exited]);
    if (!log.includes(readiness)) throw new Error(`${program} did not start: ${log}`);
    return (signal) => (child.kill(signal), exited);
  };

  const [port, pooledPort] = [await freePort(), await freePort()];
  const key = 'openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256';
  run(`${key} -subj /CN=authority -keyout root.key -out root.crt`);
  run('initdb --no-sync --auth=trust --username=room --encoding=UTF8 data');
  run(`${key} -subj /CN=localhost -CA root.crt -CAkey root.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout data/server.key -out data/server.crt`);
  writeFileSync(join(folder, 'pooler.ini'), `[databases]\n* = host=127.0.0.1 port=${port} user=room
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${pooledPort}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_reset_query_always = 1\n`);
  const startDatabase = () => start(['postgres', '-D', 'data', '-p', port, '-h', '127.0.0.1', '-k', '', '-l'], 'ready to accept');
  let stopDatabase = await startDatabase();
  const stopPooler = await start(['pgbouncer', 'pooler.ini'], 'process up');
  const url = `postgres://room@127.0.0.1:${port}/postgres`;
  return {
    url,
    tlsUrl: `${url}?sslmode=verify-full&sslrootcert=${folder}/root.crt`,
    pooledUrl: `postgresql://room@127.0.0.1:${pooledPort}/postgres?pgbouncer=true`,
    psql: (input) => execFileSync('psql', ['--set=ON_ERROR_STOP=1', url], { ...options, input }),
    dump: () => run('pg_dump --schema=kimi_room --no-owner', url).replaceAll(/^(--|\\(un)?restrict|SET ).*\n/gm, '').replaceAll(/\n{3,}/g, '\n\n'),
    /** As a crash would. */
    stop: () => stopDatabase('SIGQUIT'),
    restart: async () => (stopDatabase = await startDatabase()),
    async close() {
      await Promise.all([stopPooler('SIGQUIT'), stopDatabase('SIGQUIT')]);
      rmSync(folder, { recursive: true });
    },
  };
}
