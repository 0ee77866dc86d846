import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { generateHistory, toSillyTavernRows } from '../support/history.mjs';
import { BINARIES, inProject, startBinary } from '../support/servers.mjs';
import { expect, test } from '../support/test.mjs';

const run = (...options) => spawnSync(BINARIES.release, options, { encoding: 'utf8', env: {} });

test('it listens on loopback by default, and says so when the address is taken', ({ release }) => {
  expect(run('serve', '--help').stdout).toContain('[default: 127.0.0.1:3000]');
  const { status, stderr } = release.run('serve', '--addr', new URL(release.url).host);
  expect([status, stderr]).toEqual([1, expect.stringContaining('cannot listen on')]);
});

test('files are compressed and cached as they should be', async ({ request }) => {
  expect(await (await request.get('/healthz')).text()).toBe('ok');
  const page = await request.get('/room');
  expect(page.headers()).toMatchObject({ 'cache-control': 'no-cache', 'content-encoding': 'br', 'content-security-policy': "frame-ancestors 'none'" });
  expect((await request.get('/room', { headers: { 'if-none-match': page.headers().etag } })).status()).toBe(304);
  const [wasm] = /\/pkg\/kimi-room[^"]+\.wasm/.exec(await page.text());
  for (const coding of ['br', 'gzip']) {
    const { 'content-encoding': used, 'content-type': type, 'cache-control': caching } = (await request.get(wasm, { headers: { 'accept-encoding': coding } })).headers();
    expect([used, type, caching]).toEqual([coding, 'application/wasm', expect.stringContaining('immutable')]);
  }
  expect((await request.get('/pkg/gone.wasm')).headers()['cache-control']).toBe('no-cache');
  expect((await request.get('/..%2f..%2fCargo.toml')).status()).toBe(404);
});

test('a chat file can be checked from the command line', ({ release }) => {
  const file = test.info().outputPath('chat.jsonl');
  writeFileSync(file, `${toSillyTavernRows(generateHistory(14)).map((row) => JSON.stringify(row)).join('\n')}\nstray`);
  expect(JSON.parse(release.run('import', file, file, '--dry-run', '--json').stdout)).toMatchObject({ imported: { threads: 1, messages: 14 }, skipped: { 0: { what: `${file}: Line 16` } } });
  writeFileSync(file, 'tea,4');
  expect(release.run('import', file, '--dry-run')).toMatchObject({ status: 1, stderr: expect.stringContaining('none of the formats') });
});

test.describe('a picture dropped into public/images', () => {
  test.use({ serviceWorkers: 'block' });

  test('is offered wherever a picture is chosen', async ({ house, page }) => {
    // The debug build reads its site from disk when it starts.
    const folder = inProject('target/probes/site/images/mood');
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/雨 夜.png`, (await house.picture(40, 60)).buffer);
    const server = await startBinary('probes');
    try {
      await house.open(`${server.url}/settings`);
      for (const opener of ['Your portrait', 'Hang a picture of your own']) {
        await house.button(opener).click();
        await house.button('雨 夜.png').click();
      }
      await expect(page.locator('main img')).toHaveCount(2);
      await expect(page.locator('main img').first()).toHaveJSProperty('naturalWidth', 40);
      await house.open(`${server.url}/chat`);
      await house.button('Add a picture').click();
      await house.button('雨 夜.png').click();
      await expect(house.part('attachment').locator('img')).toHaveAttribute('src', /^blob:/);
      await page.close();
    } finally {
      rmSync(`${folder}/雨 夜.png`);
      await server.close();
    }
  });
});
