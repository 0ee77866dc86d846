// What each version of the formats stored must open, whole, in every later build. Never change a released fixture.
import { copyFileSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startMockCore } from '../support/mock-core.mjs';
import { expect, test } from '../support/owner.mjs';
import { startPostgres } from '../support/postgres.mjs';
import { inProject } from '../support/servers.mjs';

for (const version of readdirSync(inProject('end2end/fixtures')).filter((name) => name.startsWith('format-'))) {
  const fixture = (name) => inProject(`end2end/fixtures/${version}/${name}`);
  const json = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));

  async function expectWhole(house) {
    await house.open('/backstage/ops');
    expect(JSON.parse(readFileSync(await house.download('Export as JSON'), 'utf8'))).toMatchObject(json('records.json'));
    await house.open('/chat');
    await expect(house.messages).toHaveCount(4);
    await expect(house.messages.locator('img')).toHaveAttribute('src', /^blob:/);
    await house.talk('and it goes on');
    await expect(house.messages).toHaveCount(6);
  }

  test.describe(version, () => {
    test.beforeEach(({ expectedErrors }) => expectedErrors.push(/api\/sync|favicon/));

    const SOURCES = {
      async backup({ house, serve }) {
        await serve();
        await house.restore(fixture('backup.zip'));
      },
      async IndexedDB({ house, serve }) {
        await serve();
        await house.page.goto(`${house.origin}/healthz`);
        await house.page.evaluate(async (stores) => {
          const opening = indexedDB.open('kimi-room', 1);
          opening.addEventListener('upgradeneeded', () => {
            for (const [name, rows] of Object.entries(stores)) {
              const store = opening.result.createObjectStore(name);
              store.createIndex('sort', 'sort');
              for (const [key, row] of rows) store.put(name === 'blobs' ? Uint8Array.from(atob(row), (byte) => byte.charCodeAt(0)).buffer : row, key);
            }
          });
          await new Promise((done) => opening.addEventListener('success', done));
          opening.result.close();
        }, json('indexeddb.json'));
      },
      async SQLite({ house, serve }) {
        const folder = test.info().outputPath('server');
        mkdirSync(join(folder, 'data'), { recursive: true });
        copyFileSync(fixture('kimi-room.sqlite'), join(folder, 'data/kimi-room.sqlite'));
        await serve({}, { folder });
        await house.signInAndSync();
      },
      async PostgreSQL({ house, serve }) {
        const postgres = await startPostgres();
        postgres.psql(readFileSync(fixture('postgres.sql')));
        await serve({ DATABASE_URL: postgres.url });
        await house.signInAndSync();
        return postgres;
      },
      async 'kimi-core'({ house, serve }) {
        const core = Object.assign(await startMockCore(), { rows: new Map(json('kimi-core.json')) });
        await serve({ ...core.env, KIMI_ADAPTER: 'core' });
        await house.signInAndSync();
        return core;
      },
    };

    for (const [name, load] of Object.entries(SOURCES)) {
      test(`${name} opens whole`, async ({ house, serve, page, mock }) => {
        const service = await load({ house, serve });
        await page.route('http://model.test/**', async (route) => route.fulfill({ response: await route.fetch({ url: `${mock.url}/chat/completions` }) }));
        await expectWhole(house);
        await page.goto('about:blank');
        await service?.close();
      });
    }
  });
}
