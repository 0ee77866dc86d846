// A real nginx with TLS on a free loopback port, running the project's own deploy/nginx.conf.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, inProject } from './servers.mjs';

export async function startNginx(upstream) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'kimi-nginx-')), await freePort()];
  chmodSync(folder, 0o755);
  const options = { cwd: folder, env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: 'pipe' };
  execFileSync('openssl', 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost -keyout privkey.pem -out fullchain.pem'.split(' '), options);
  const site = readFileSync(inProject('deploy/nginx.conf'), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/letsencrypt/live/room.example.com', folder)
    .replace('http://127.0.0.1:3000', upstream);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder}/${kind};`).join(' ');
  writeFileSync(join(folder, 'nginx.conf'), `daemon off; pid ${folder}/pid; events {} http { access_log off; ${scratch}\n${site} }`);
  const child = spawn('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], options);
  const exited = once(child, 'exit');
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  while (!existsSync(join(folder, 'pid'))) {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${complaints}`);
    await sleep(20);
  }
  return { url: `https://127.0.0.1:${port}`, close: () => (child.kill(), exited.then(() => rmSync(folder, { recursive: true }))) };
}
