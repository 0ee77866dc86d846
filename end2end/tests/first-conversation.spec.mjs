import { newcomersJourney } from '../support/journey.mjs';
import { PAGES, ROOMS, PHONE, expect, probeTest, test } from '../support/test.mjs';

test('a newcomer sets up a model, talks, reloads, and it is all still there', async ({ house, mock }) => {
  const reply = await newcomersJourney(house, { endpoint: mock.url, model: 'quick' });
  expect(reply).toBe('re: Good evening. Please answer in one short sentence.');
  const { json, headers } = mock.requests.at(-1);
  expect(headers.authorization).toBe('Bearer a-newcomers-key');
  expect(Object.keys(json)).toEqual(['model', 'stream', 'stream_options', 'messages']);
  expect(await house.stored('log')).toContain('Good evening');
  expect((await house.stored('log')) + (await house.stored('records'))).not.toContain('a-newcomers-key');
});

probeTest('the journey passes the debug build’s own checks', async ({ house, mock }) => {
  expect(await newcomersJourney(house, { endpoint: mock.url, model: 'quick' })).toContain('Good evening');
});

probeTest('every page hydrates what the server drew', async ({ house, page }) => {
  await page.addInitScript(() => addEventListener('DOMContentLoaded', () => (window.served = document.querySelector('main'))));
  for (const path of [...PAGES.filter((page) => !ROOMS.includes(page)), '/room/wishes']) {
    await house.open(path);
    expect(await page.evaluate(() => window.served.isConnected), path).toBe(true);
  }
});

for (const age of ['new', 'older']) {
  probeTest(`IndexedDB passes the store’s conformance suite, with the ${age} way to read backwards`, async ({ house, page }) => {
    if (age === 'older') await page.addInitScript(() => delete IDBIndex.prototype.getAllRecords);
    await house.open('/backstage');
    const passed = await page.evaluate(async () => (await import(document.querySelector('link[rel=modulepreload][href*=kimi-room]').href)).check_conformance());
    expect(passed).toHaveLength(11);
  });
}

test('words written before there is a model wait through the set-up', async ({ house }) => {
  await house.open('/chat');
  await house.send('Is anyone there?');
  await house.fillProfile();
  await house.saveProfile();
  await house.link('Back to the chat').click();
  await expect(house.composer).toHaveValue('Is anyone there?');
});

test.describe('on a Chinese phone', () => {
  test.use({ ...PHONE, locale: 'zh-CN' });

  test('the house and the default persona speak Chinese, until English is chosen', async ({ house, page, mock }) => {
    await house.moveIn();
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
    await house.composer.fill('晚上好');
    await house.composer.press('Enter');
    await expect(house.composer).toHaveValue('晚上好\n');
    await house.button('发送').click();
    await house.shows('晚上好', 're: 晚上好');
    expect(mock.requests[0].messages[0].content).toContain('你是Kimi');

    await house.open('/settings');
    await house.button('English').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Settings');
    await house.reload();
    await expect(page).toHaveTitle('Settings · kimi-room');
  });
});

test('an unknown address has a page of its own', async ({ house, page, expectedErrors }) => {
  expectedErrors.push(/status of 404.*nowhere/);
  expect((await page.goto('/room/nowhere')).status()).toBe(404);
  await house.ready();
  await house.link('Back to the room').click();
  await expect(house.part('open-chat')).toBeVisible();
});

test.describe('when the page’s code cannot load', () => {
  test.use({ serviceWorkers: 'block' });

  test('it says so, and offers to try again', async ({ house, page, expectedErrors }) => {
    expectedErrors.push(/./);
    await page.route('**/kimi-room.*.wasm', (route) => route.abort());
    await page.goto('/room');
    await expect(page.getByRole('heading', { name: 'The lamp has gone out' })).toBeVisible();
    await page.unrouteAll();
    await house.link('Light it again').click();
    await house.ready();
    await expect(house.part('broken')).toBeHidden();
  });

  test('a chat that cannot fetch its sending code says so, and sends once it can', async ({ house, page, expectedErrors }) => {
    expectedErrors.push(/./);
    await page.route('**/split_later*', (route) => route.abort());
    await house.moveIn();
    await expect(house.alert).toContainText('could not be fetched');
    await page.unrouteAll();
    await house.talk('hello');
    await house.shows('hello', 're: hello');
  });

  test('a screen whose chunk is missing does not fail silently', async ({ house, page, expectedErrors }) => {
    expectedErrors.push(/./);
    await house.open('/room');
    await page.route('**/*.wasm', (route) => route.abort());
    await house.part('open-chat').click();
    await expect(house.part('broken')).toBeVisible();
  });
});
