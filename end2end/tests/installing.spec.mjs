import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { LOOPBACK_ONLY, chromiumPath } from '../support/chromium.mjs';
import { newcomersJourney } from '../support/journey.mjs';
import { inProject, startRelay, startStaticHost } from '../support/servers.mjs';
import { PAGES, expect, test } from '../support/test.mjs';

const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 60_000 });
const version = (page) => page.locator('meta[name=version]').getAttribute('content');
const lookForUpdate = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
const OFFLINE = /net::ERR_|Failed to fetch|fetching the script/;

test('Chromium finds nothing that would stop an install', async ({ baseURL }, { outputDir }) => {
  // An ordinary test context is incognito, where nothing can be installed.
  const context = await chromium.launchPersistentContext(outputDir, { executablePath: chromiumPath, channel: chromiumPath ? undefined : 'chromium', args: LOOPBACK_ONLY });
  const page = await context.newPage();
  await page.goto(baseURL);
  await kept(page);
  const cdp = await context.newCDPSession(page);
  expect((await cdp.send('Page.getAppManifest')).errors).toEqual([]);
  expect((await cdp.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  await context.close();
});

test('after one visit every route opens offline, and precaching waited for the page', async ({ house, page, release, expectedErrors }) => {
  expectedErrors.push(OFFLINE, /status of 404.*nowhere/);
  const relay = await startRelay(release.url);
  await house.open(`${relay.url}/room`);
  expect(relay.paths).not.toContain('/sw.js');
  await kept(page);
  relay.upstream = null;
  for (const path of [...PAGES, '/nowhere']) {
    await house.open(relay.url + path);
    await expect(page.getByRole('heading', { level: 1 }), path).toBeVisible();
  }
  await house.open(`${relay.url}/`);
  await expect.poll(() => house.part('glass').locator('img').evaluate((image) => image.naturalWidth)).toBe(600);
  await house.open(`${relay.url}/settings`);
  await expect(house.part('offline-copy')).toHaveText('Every page opens offline.');
  relay.close();
});

test('a new version installs whole, waits for a reply to end, and is taken only when accepted', async ({ house, page, mock, release, probes, expectedErrors }) => {
  test.slow();
  expectedErrors.push(/integrity|status of 404|Failed to fetch|SRI/);
  const relay = await startRelay(release.url);
  await house.open(`${relay.url}/settings`);
  await house.fillProfile();
  await house.saveProfile();
  await kept(page);
  await house.open(`${relay.url}/chat`);
  const [first, bystander] = [await version(page), await house.anotherTab(`${relay.url}/backstage`)];
  await expect.poll(() => page.evaluate(() => performance.now())).toBeGreaterThan(3000);

  // A deployment with a file missing is not taken.
  Object.assign(relay, { upstream: probes.url, withholds: (path) => path.endsWith('/fox.svg') });
  const installed = () => page.evaluate(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === 'installing') await new Promise((done) => setTimeout(done, 100));
    return worker?.state ?? 'redundant';
  });
  expect(await installed()).toBe('redundant');
  await expect(house.part('update')).toBeHidden();

  const held = mock.hold();
  await house.send('hello');
  const reply = (await held).text('un');
  relay.withholds = () => false;
  await lookForUpdate(page);
  expect(await installed()).toBe('installed');
  await expect(bystander.part('update')).toBeVisible();
  await expect(house.part('update')).toBeHidden();
  reply.text('broken').finish();
  await expect(house.part('update')).toBeVisible();
  await house.reload();
  expect(await version(page)).toBe(first);

  await house.part('update').getByText('Reload').click();
  await expect(page.locator('meta[name=version]')).not.toHaveAttribute('content', first);
  await house.ready();
  await house.shows('hello', 'unbroken');
  // The tab that has not reloaded still gets its own build's chunks, which the server no longer has.
  await bystander.page.getByRole('link', { name: /Keeping/ }).click();
  await expect(bystander.part('import-file')).toBeAttached();
  expect(await version(bystander.page)).toBe(first);

  await bystander.page.close();
  await house.open(`${relay.url}/room`);
  await expect(house.part('room-tile')).toHaveCount(6);
  await expect.poll(() => page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith('build-')).length)).toBe(1);
  relay.close();
});

for (const fallback of [{ file: '404.html', status: 404 }, { file: 'index.html', status: 200 }]) {
  test(`the static site runs, offline too, on a host that falls back to ${fallback.file}`, async ({ house, page, mock, expectedErrors }) => {
    expectedErrors.push(OFFLINE, /status of 404.*nowhere/);
    const host = await startStaticHost(fallback);
    await house.open(`${host.url}/nowhere`);
    await expect(page.getByText('There is no room here')).toBeVisible();
    await house.open(`${host.url}/backstage/architecture`);
    await expect(page.getByText('A static host')).toBeVisible();
    const reply = await newcomersJourney(house, { origin: host.url, endpoint: mock.url, model: 'quick' });
    // A page that reloads just as the worker takes over is not claimed, though the next one is served by it.
    await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.active?.state), { timeout: 60_000 }).toBe('activated');
    host.close();
    await house.open(`${host.url}/chat/history`);
    await expect(house.part('history-entry')).toContainText(reply);
  });
}

test('the static site has the headers for Netlify, Cloudflare Pages and Vercel', () => {
  const read = (name) => readFileSync(inProject(`target/dist/site/${name}`), 'utf8');
  expect(read('_headers')).toContain('/pkg/*\n  cache-control: public, max-age=31536000, immutable');
  expect(JSON.parse(read('vercel.json')).headers.map(({ source }) => source)).toEqual(['/(.*)', '/pkg/(.*)']);
});

test('the browser’s install offer becomes a button, and its answer on keeping data is shown', async ({ house, page }) => {
  await house.open('/settings');
  await expect(house.part('persistence')).toContainText('has not promised');
  await house.button('Ask it to keep them').click();
  await expect(house.part('persistence')).toContainText('declined');
  await page.evaluate(() => (StorageManager.prototype.persist = async () => true));
  await house.button('Ask it to keep them').click();
  await expect(house.part('persistence')).toContainText('has promised');

  await page.evaluate(() => dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt: async () => (window.prompted = true) })));
  await house.part('install').click();
  expect(await page.evaluate(() => window.prompted)).toBe(true);
});

test.describe('on an iPhone', () => {
  test.use({ userAgent: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1' });

  test('there are instructions in place of the button', async ({ house }) => {
    await house.open('/settings');
    await expect(house.part('install-advice')).toContainText('tap Share');
  });
});
