import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startMockCore } from '../support/mock-core.mjs';
import { expect, test } from '../support/owner.mjs';
import { startPostgres } from '../support/postgres.mjs';

test.describe.configure({ timeout: 180_000 });
test.beforeEach(({ expectedErrors }) => expectedErrors.push(/api\/sync|fonts\/.*woff2/));

test('two devices edit offline, and both edits survive', async ({ serve, house: laptop, anotherDevice }) => {
  await serve();
  await laptop.moveIn();
  await laptop.talk('before sync');
  await laptop.signInAndSync();
  const phone = await anotherDevice();
  await phone.signInAndSync();
  for (const house of [laptop, phone]) await house.open('/chat');
  await phone.shows('before sync', 're: before sync');
  await laptop.talk('live');
  await expect(phone.messages).toHaveCount(4);
  expect(await phone.stored('local')).not.toContain('test-key');

  for (const [house, text] of [[laptop, 'By the sea.'], [phone, 'In the hills.']]) {
    await house.open('/backstage/character');
    await house.page.waitForRequest(/api\/sync/);
    await house.page.context().setOffline(true);
    await house.part('scenario').fill(text);
    await expect.poll(() => house.stored('records')).toContain(text);
  }
  for (const house of [laptop, phone]) await house.page.context().setOffline(false);
  for (const house of [laptop, phone]) {
    await expect(house.alert).toContainText('By the sea.', { timeout: 20_000 });
    await expect(house.part('scenario')).toHaveValue('In the hills.');
  }
  await laptop.button('Use that one').click();
  await expect(phone.part('scenario')).toHaveValue('By the sea.');
  await expect(phone.alert).toBeHidden();
});

test('the status says what is waiting, a new server is refilled, and sync can be left', async ({ serve, house, anotherDevice }) => {
  const server = await serve();
  await house.moveIn();
  await house.signInAndSync();
  await house.open('/chat');
  await house.synced();
  await server.close();
  await house.talk('while it was away');
  await expect(house.part('sync-status')).toHaveText('Offline · 4 changes waiting');

  await serve({}, { port: new URL(server.url).port });
  await expect(house.part('sync-status')).toHaveText('Sign in again', { timeout: 20_000 });
  await house.signIn();
  await house.synced();
  await house.button('This browser only').click();
  await expect(house.button('This browser only')).toHaveAttribute('aria-pressed', 'true');
  await house.open('/chat');
  await house.talk('kept to myself');
  await expect(house.part('sync-status')).toBeHidden();

  const other = await anotherDevice();
  await other.signInAndSync();
  await other.open('/chat');
  await other.shows('while it was away', 're: while it was away');
  await house.open('/backstage/ops');
  await house.button('My server too').click();
  await expect(other.messages).toHaveCount(4);
  await expect(house.part('device')).toHaveCount(2);
});

const BACKENDS = {
  SQLite: () => ({ env: {}, close() {} }),
  PostgreSQL: () => startPostgres().then(({ pooledUrl, close }) => ({ env: { DATABASE_URL: pooledUrl }, close })),
  'kimi-core': () => startMockCore().then(({ env, close }) => ({ env: { ...env, KIMI_ADAPTER: 'core' }, close })),
};

for (const [name, start] of Object.entries(BACKENDS)) {
  test(`an erased browser gets everything back from ${name}`, async ({ serve, house, page }) => {
    const backend = await start();
    const server = await serve(backend.env);
    await house.moveIn(undefined, 20);
    await house.part('attach').setInputFiles(await house.picture(640, 480));
    await expect(house.part('attachment')).toBeVisible();
    await house.talk('with a picture');
    await house.composer.fill('a draft');
    const other = await house.anotherTab('/chat');
    await house.signInAndSync();

    await house.open('/backstage/ops');
    await expect(house.part('space').first()).toContainText(/Chat.*records 23 · pictures 1/);
    await house.button('Erase this device').click();
    await expect(page.getByRole('dialog')).toContainText(/on your server too.*API keys, which are only here: 1.*drafts/);
    await house.part('confirm').click();
    await expect(house.part('enter')).toBeVisible();
    await expect(other.page).toHaveURL('about:blank');
    await house.open('/chat');
    expect(`${await house.stored('log')}${await house.stored('local')}${await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)}`).not.toMatch(/picture|test-key|draft|signed/);

    await house.signInAndSync();
    await house.open('/chat');
    await expect(house.messages.last()).toHaveAttribute('data-depth', '21');
    await expect(house.messages.locator('img')).toHaveAttribute('src', /^blob:/);
    expect((await server.exported()).messages).toHaveLength(22);
    await page.goto('about:blank');
    await backend.close();
  });
}

test('two servers share one PostgreSQL, and its going away loses nothing', async ({ serve, house, anotherDevice }) => {
  const postgres = await startPostgres();
  await serve({ DATABASE_URL: postgres.url });
  const other = await anotherDevice();
  await other.signInAndSync();
  await other.open('/chat');
  await serve({ DATABASE_URL: postgres.tlsUrl });
  await house.moveIn();
  await house.signInAndSync();
  await house.open('/chat');
  await house.talk('one');
  await other.shows('one', 're: one');

  await postgres.stop();
  await house.talk('two');
  await house.part('sync-status').getByText('Sync has stopped').click();
  await expect(house.alert).toContainText(/safe on this device.*PostgreSQL: Connection refused/);
  await postgres.restart();
  await expect(other.messages).toHaveCount(4, { timeout: 30_000 });
  await postgres.close();
});

test('the bin restores, and delete forever reaches the server and a device that was offline', async ({ serve, house, page, anotherDevice }) => {
  const server = await serve();
  await house.moveIn(undefined, 900);
  await house.newWindow();
  await house.talk('shared');
  await house.act(1, 'fork');
  await expect(page.getByText('This is a new branch')).toBeVisible();
  await house.part('attach').setInputFiles(await house.picture(64, 48));
  await expect(house.part('attachment')).toBeVisible();
  await house.talk('SECRETWORD');
  await house.signInAndSync();
  const away = await anotherDevice();
  await away.signInAndSync();
  await away.open('/chat');
  await expect(away.messages).toHaveCount(4);
  await away.synced();
  await away.composer.fill('SECRETWORD unsent');
  await away.page.context().setOffline(true);

  await house.open('/chat/history');
  for (const name of ['Old friend', 'SECRETWORD']) {
    await house.part('history-entry').filter({ hasText: name }).getByTestId('thread-menu').click();
    await house.button('Move to the bin').click();
    await expect(house.part('history-entry').filter({ hasText: name })).toHaveCount(0);
  }
  await expect(page.getByText('In the bin: Old friend · 900 messages')).toBeVisible();
  await house.open('/backstage/bin');
  await expect(house.part('binned')).toHaveCount(2);
  await house.part('binned').filter({ hasText: /Old friend.*900 messages · deleted \d/ }).getByText('Restore').click();
  await expect(house.part('binned')).toHaveCount(1);
  await house.button('Delete forever').click();
  await expect(page.getByRole('dialog')).toContainText(/go with it: 2.*another branch has them: 2.*daily snapshots/);
  await house.part('confirm').click();
  await expect(page.getByText('The bin is empty')).toBeVisible();

  await away.page.context().setOffline(false);
  await expect(away.messages).toHaveCount(2, { timeout: 20_000 });
  await expect(away.composer).toHaveValue('');
  for (const device of [house, away]) {
    expect((await Promise.all(['log', 'records', 'local'].map((table) => device.stored(table)))).join()).not.toContain('SECRETWORD');
    expect(await device.rows('blobs')).toEqual([]);
  }
  for (const file of readdirSync(server.data).filter((name) => name.includes('sqlite'))) expect(readFileSync(join(server.data, file)).includes('SECRETWORD'), file).toBe(false);
  expect((await server.exported()).messages).toHaveLength(902);
});

test('a device that is erased while its server is away is signed out all the same', async ({ serve, house, page, expectedErrors }) => {
  expectedErrors.push(/api\/auth/);
  await serve();
  await house.signInAndSync();
  await house.open('/backstage/ops');
  await house.button('Erase this device').click();
  await page.route('**/api/auth', (route) => route.abort(), { times: 1 });
  await house.part('confirm').click();
  await expect(house.part('enter')).toBeVisible();
  await house.open('/backstage/login');
  await expect(page.getByLabel('Password')).toBeVisible();
  expect((await page.context().cookies()).map(({ name }) => name)).toEqual(['kimi_device']);
});
