import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { overHttp } from '../support/mcp.mjs';
import { startNginx } from '../support/nginx.mjs';
import { expect, test } from '../support/owner.mjs';
import { inProject } from '../support/servers.mjs';

test.use({ ignoreHTTPSErrors: true });

test('behind nginx with HTTPS, the cookie is secure, a reply streams and sync is live', async ({ serve, house, context, mock, anotherDevice }) => {
  const server = await serve({ GATEWAY_URL: mock.url, GATEWAY_MODELS: 'quick' });
  const [other, nginx] = [await anotherDevice(), await startNginx(server.url)];
  await other.signInAndSync();
  await other.open('/chat');
  house.origin = nginx.url;
  await house.signInAndSync();
  expect((await context.cookies()).filter(({ httpOnly }) => httpOnly).map(({ secure }) => secure)).toEqual([true, true]);

  await house.open('/chat');
  await house.part('attach').setInputFiles(await house.picture(800, 600));
  await expect(house.part('attachment')).toBeVisible();
  const held = mock.hold();
  await house.send('Through the proxy.');
  (await held).text('Word by ');
  await expect(house.part('incoming')).toContainText('Word by');
  (await held).text('word.').finish();
  await other.shows('Through the proxy.', 'Word by word.');
  await other.talk('And back.');
  await expect(house.messages).toHaveCount(4);
  await house.page.goto('about:blank');
  await nginx.close();
});

test('the server stops cleanly on SIGTERM with clients connected', async ({ serve, house, expectedErrors }) => {
  expectedErrors.push(/ERR_/);
  const server = await serve();
  await house.signInAndSync();
  const client = await overHttp(server, server.run('token').stdout.trim());
  await client.use('today');
  expect(await server.stop('SIGTERM')).toEqual([0, null]);
  await client.close();
});

test('the tarball runs on its own, and has completions', async ({ serve }) => {
  const { folder } = await serve();
  const tarball = readdirSync(inProject('target/dist')).find((name) => name.endsWith('.tar.gz'));
  execFileSync('tar', ['-xzf', inProject(`target/dist/${tarball}`), '--strip-components=1'], { cwd: folder });
  execFileSync(join(folder, 'kimi-room'), ['site', '--out', 'site'], { cwd: folder, env: {} });
  expect(readdirSync(join(folder, 'site'))).toEqual(expect.arrayContaining(['index.html', 'pkg', 'sw.js']));
  const completing = 'source completions/kimi-room.bash; COMP_WORDS=(kimi-room harn); COMP_CWORD=1; $(complete -p kimi-room | grep -o "_kimi[^ ]*") kimi-room harn kimi-room; echo "${COMPREPLY[@]}"';
  expect(execFileSync('bash', ['-c', completing], { cwd: folder, encoding: 'utf8' })).toBe('harness\n');
});
