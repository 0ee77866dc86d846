import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, ownerOf, test } from '../support/owner.mjs';
import { PASSWORD, inProject } from '../support/servers.mjs';
import { PAGES } from '../support/test.mjs';

const knock = ({ url }, password, headers) => fetch(`${url}/api/auth`, { method: 'POST', body: JSON.stringify({ knock: { sign_in: { password } } }), headers });

function registeredRoutes() {
  const folder = inProject('app/api/src');
  const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.rs')).map((name) => readFileSync(join(folder, name), 'utf8')).join('');
  const routes = [...sources.matchAll(/#\[server\(endpoint = "([^"]+)"/g)].map(([, route]) => route);
  expect(routes).toHaveLength(sources.split('#[server').length - 1);
  return routes.filter((route) => route !== 'auth');
}

test('every route, real or not, is shut on every method without the cookie, and to other sites with it', async ({ serve }) => {
  const server = await serve();
  const { call } = await ownerOf(server);
  const routes = registeredRoutes();
  expect(routes).toEqual(expect.arrayContaining(['p', 'codex', 'kimi', 'gateway', 'core', 'tts', 'og']));
  for (const route of [...routes, '', 'nothing', 'auth/', 'auth/../p', 'sync/nothing']) {
    for (const method of ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']) {
      const body = method.startsWith('P') ? '{' : undefined;
      expect((await fetch(`${server.url}/api/${route}`, { method, body, headers: { cookie: 'kimi_session=guess; kimi_signed_in=1' } })).status, `${method} ${route}`).toBe(401);
    }
    for (const headers of [{ origin: 'http://127.0.0.1:1' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) expect((await call(route, {}, headers)).status).toBe(403);
  }
  expect((await call('offers', {}, { origin: server.url })).status).toBe(200);
  expect((await knock(server, PASSWORD, { origin: 'https://elsewhere.test' })).status).toBe(403);
});

test('the cookie is hidden from the page, guesses are limited, and an oversized request is refused unread', async ({ serve }) => {
  const server = await serve();
  const session = async (headers) => (await knock(server, PASSWORD, headers)).headers.getSetCookie().find((line) => line.startsWith('kimi_session='));
  expect(await session()).toMatch(/; HttpOnly; SameSite=Strict; Path=\/; Max-Age=2592000$/);
  expect(await session({ 'x-forwarded-proto': 'https' })).toContain('; Secure');

  const statuses = [];
  for (let guess = 0; guess < 11; guess++) statuses.push((await knock(server, 'my-wrong-guess', { 'x-forwarded-for': '203.0.113.9' })).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
  const { cookie } = await ownerOf(server);
  const status = await new Promise((done) => {
    request(`${server.url}/api/p`, { method: 'POST', headers: { cookie, 'content-length': 1e9 } }, (response) => done(response.statusCode)).on('error', done).flushHeaders();
  });
  expect(status).toBe(413);
  expect(server.log).not.toMatch(/my-wrong-guess|lamp/);
  expect(statSync(server.data).mode & 0o777).toBe(0o700);
});

test('the printed link chooses a password, and signing out everywhere reaches other browsers', async ({ serve, house, page, expectedErrors }) => {
  expectedErrors.push(/api\/auth/);
  const server = await serve({ KIMI_OWNER_PASSWORD: '' });
  await house.open('/backstage/login');
  await expect(page.getByText('No password has been chosen')).toBeVisible();
  await house.open(/\/backstage\/login#\S+/.exec(server.log)[0]);
  await house.part('password').fill('short');
  await house.part('sign-in').click();
  await expect(house.alert).toContainText('at least 8');
  await house.part('password').fill(PASSWORD);
  await house.part('password').press('Enter');
  await expect(house.part('finding').first()).toContainText('A password is set');
  expect(page.url()).not.toContain('#');

  const other = await ownerOf(server);
  await house.button('Sign out').click();
  await house.part('password').fill('not it');
  await house.part('sign-in').click();
  await expect(house.alert).toContainText('not the password');
  expect((await other.call('offers')).status).toBe(200);
  await house.signIn();
  await house.button('Sign out everywhere').click();
  await expect(house.part('password')).toBeVisible();
  expect((await other.call('offers')).status).toBe(401);
  expect(server.run('link', '--origin', 'https://room.test/').stdout).toMatch(/^https:\/\/room.test\/backstage\/login#[\w-]{43}\n$/);
});

test('a page that is not signed in calls nothing but the sign-in', async ({ serve, house, page }) => {
  await serve();
  const called = new Set();
  page.on('request', (sent) => sent.url().includes('/api/') && called.add(new URL(sent.url()).pathname));
  await house.moveIn();
  await house.talk('https://example.test/alone');
  await expect(house.part('link-card')).toContainText('example.test');
  for (const path of PAGES) await house.open(path);
  expect([...called]).toEqual(['/api/auth']);
});

test('the doctor says what works and what to do, and a bad setting is named', async ({ serve, house, scripted, mock }) => {
  const env = { ...scripted.env, CODEX_BIN: 'no-such-codex', KIMI_CODE_ALLOWED_TOOLS: 'Read' };
  const server = await serve({ ...env, GATEWAY_URL: mock.url, GATEWAY_MODELS: 'quick' });
  await house.signIn();
  for (const line of [/Claude Code.*2\.1\.358.*no tools/, /Codex.*not working.*no-such-codex was not found.*CODEX_BIN/, /Kimi Code.*Open to the chat: Read/, /Gateway.*offers quick/, /kimi-core.*KIMI_BACKEND/]) {
    await expect(house.part('finding').filter({ hasText: line })).toBeVisible({ timeout: 45_000 });
  }
  await house.open('/chat');
  await expect(house.part('model').locator('optgroup')).toHaveCount(3);
  await expect(house.part('model').locator('optgroup[label="Claude Code"] option')).toHaveCount(7);

  const plain = await serve();
  expect(plain.run('doctor')).toMatchObject({ status: 0, stdout: expect.stringMatching(/off +Codex +To turn it on, set CODEX_ENABLED=1/) });
  writeFileSync(join(plain.folder, '.env'), readFileSync(inProject('.env.example'), 'utf8').replace('# CODEX_ENABLED', 'NEXT_PUBLIC_CODEX_ENABLED'));
  expect(plain.run('doctor')).toMatchObject({ status: 1, stderr: 'kimi-room: not working: Codex\n' });
  writeFileSync(join(plain.folder, '.env'), 'CODEX_ENABLED=1\nCODEX_SANDBOX=everything');
  expect(plain.run('serve').stderr).toContain('CODEX_SANDBOX must be one of: read-only');
  expect(server.log).not.toContain('dummy');
});
