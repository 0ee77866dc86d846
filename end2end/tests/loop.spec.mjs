import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { overHttp, overStdio } from '../support/mcp.mjs';
import { expect, ownerOf, test } from '../support/owner.mjs';
import { startPostgres } from '../support/postgres.mjs';
import { startPushService } from '../support/push-service.mjs';
import { PASSWORD } from '../support/servers.mjs';

const gateway = (mock) => ({ GATEWAY_URL: mock.url, GATEWAY_MODELS: 'quick' });
const script = (mock, ...answers) => answers.forEach((answer) => mock.next((reply) => reply.text(answer).finish({ prompt_tokens: 900, completion_tokens: 100, cost: 0.01 })));
const toggle = (house, name) => house.page.getByRole('switch', { name }).click();

async function setTerm(house, label, value) {
  await house.page.getByLabel(label).fill(value);
  await house.page.getByLabel(label).blur();
}

async function talkAndSync(house, text) {
  await house.signInAndSync();
  await house.open('/chat');
  await house.talk(text);
  await house.synced();
  await house.open('/backstage/loop');
}

test('the loop needs sync, does the night’s work when asked, writes first, and stops at a cap', async ({ serve, house, page, mock }) => {
  await serve(gateway(mock));
  await house.signIn();
  await house.open('/backstage/loop');
  await expect(house.alert).toContainText('Sync is off');
  await expect(page.getByRole('switch', { name: 'Let them write first' })).toBeDisabled();
  await page.context().clearCookies();
  await talkAndSync(house, 'My interview is tomorrow.');

  const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  script(mock, JSON.stringify({ diary: 'They were nervous.', memories: [{ line: 1, text: 'They have an interview.' }], promises: [{ line: 2, text: 'how it went', day, time: '18:00' }] }), 'Good morning.', 'Still no JSON.');
  await house.button('Run the night now').click();
  await expect(house.part('run')).toContainText('wrote the diary, proposed memories, noted a promise, printed a paper · calls 3 · tokens 3');
  await expect(house.part('run')).toContainText('$0.03');
  await expect(house.part('promise')).toContainText('how it went');

  const chat = await house.anotherTab('/chat');
  script(mock, 'Thinking of your interview.');
  await house.button('Write to me now').click();
  await chat.shows('My interview is tomorrow.', 're: My interview is tomorrow.', 'Thinking of your interview.');
  await expect(chat.part('impensa')).toContainText('$0.04');
  await setTerm(house, 'Messages a day', '1');
  await chat.synced();
  await expect.poll(async () => (await (await ownerOf({ url: house.origin })).call('loop/run', { reason: 'asked' })).text()).toContain('caps are used up');

  await house.open('/room/ephemera');
  await expect(house.part('paper')).toContainText('Good morning.');
  await house.button('Diary').click();
  await expect(house.part('diary')).toContainText('They were nervous.');
  await house.open('/room/memory-review');
  await expect(house.part('memory')).toContainText('They have an interview.');
});

test('the loop names a model that has gone, and can be stopped from a device that no longer syncs', async ({ serve, house, page, mock, scripted }) => {
  const server = await serve({ ...scripted.env, ...gateway(mock) });
  await house.signInAndSync();
  await house.open('/backstage/loop');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('server-gateway quick');
  await toggle(house, 'Let them write first');
  const isOn = async () => (await server.exported()).loop?.[0].is_on;
  await expect.poll(isOn).toBe(true);
  await house.open('/backstage/ops');
  await house.button('This browser only').click();
  await expect(house.part('sync-status')).toBeHidden();
  await page.goto('about:blank');
  await server.stop();
  await server.again({ ...scripted.env, KIMI_OWNER_PASSWORD: PASSWORD });

  await house.open('/backstage/loop');
  await expect(page.getByRole('combobox', { name: 'Model' }).locator(':checked')).toContainText('no longer offers');
  await toggle(house, 'Let them write first');
  await expect.poll(isOn).toBe(false);
});

test.describe('at noon', () => {
  const offset = 12 - new Date().getUTCHours();
  test.use({ timezoneId: `Etc/GMT${offset > 0 ? '-' : '+'}${Math.abs(offset)}` });

  test('two servers on one PostgreSQL run the night once, by the person’s clock', async ({ serve, house, mock }) => {
    const postgres = await startPostgres();
    const env = { ...gateway(mock), DATABASE_URL: postgres.pooledUrl };
    const first = await serve(env);
    await talkAndSync(house, 'Good night.');
    const held = mock.hold();
    await toggle(house, 'Let them write first');
    const reply = await held;
    const second = await serve({ ...env, DATABASE_URL: postgres.url });
    expect(await (await (await ownerOf(second)).call('loop/run', { reason: 'night' })).text()).toContain('under way');
    reply.text('{"diary": "Quiet."}').finish();
    await expect(house.part('run')).toContainText('printed a paper');

    await house.page.goto('about:blank');
    await first.stop();
    await first.again();
    const owners = await Promise.all([first, second].map(ownerOf));
    mock.next(() => {});
    const answers = await Promise.all(owners.map(async ({ call }) => (await call('loop/run', { reason: 'asked' })).ok));
    expect(answers.toSorted()).toEqual([false, true]);
    const { runs, papers } = await second.exported();
    expect([runs.filter(({ reason }) => reason !== 'asked').length, runs.length, papers.length]).toEqual([1, 2, 1]);
    expect(JSON.stringify(mock.requests[1].messages)).toMatch(/Now: [^\]]*, 1[23]:\d\d/);
    await postgres.close();
  });
});

for (const [name, open, hasTools] of [
  ['Claude Code', { CLAUDE_P_ALLOWED_TOOLS: 'Read', CODEX_ENABLED: '0', KIMI_CODE_ENABLED: '0' }, /"name":"Read"/],
  // Open or shut, its preamble has `exec_command(...)` as an example of a name.
  ['Codex', { CODEX_SANDBOX: 'workspace-write', CLAUDE_P_ENABLED: '0', KIMI_CODE_ENABLED: '0' }, /exec_command(?!\(\.\.\.)|shell/],
  ['Kimi Code', { KIMI_CODE_ALLOWED_TOOLS: 'Read', CLAUDE_P_ENABLED: '0', CODEX_ENABLED: '0' }, /"name":"Read"/],
]) {
  test(`${name} has no tools in the loop, though the chat has`, async ({ serve, scripted }) => {
    const server = await serve({ ...scripted.env, ...open });
    const { call, turn } = await ownerOf(server);
    const [[route, [model]]] = (await (await call('offers')).json()).models;
    await turn(route === 'claude' ? 'p' : route, model, 'hello');
    expect(scripted.requests.at(-1).text).toMatch(hasTools);
    await call('loop/run', { reason: 'asked' });
    await expect.poll(async () => (await server.exported()).messages?.[0].text, { timeout: 40_000 }).toBe('Good evening, 你好。');
    expect(scripted.requests.at(-1).text).toContain('you may write first');
    expect(scripted.requests.at(-1).text).not.toMatch(hasTools);
  });
}

test.describe('notifications', () => {
  test.use({ serviceWorkers: 'allow', permissions: ['notifications'] });

  test('a push is signed, encrypted, private, shown by the service worker, and dropped when dead', async ({ serve, house, page, context, mock, expectedErrors }) => {
    const service = await startPushService();
    // Chromium subscribes only with its maker's service, so that one call is stood in for.
    await context.addInitScript((json) => {
      const own = { toJSON: () => json, unsubscribe: async () => sessionStorage.removeItem('key') };
      PushManager.prototype.getSubscription = async () => (sessionStorage.key(0) ? own : null);
      PushManager.prototype.subscribe = async ({ applicationServerKey }) => (sessionStorage.setItem('key', applicationServerKey), own);
    }, service.subscription);
    const server = await serve({ ...gateway(mock), PROBE_PUBLIC_PORT: new URL(service.url).port }, { build: 'probes' });
    await talkAndSync(house, 'Hello.');
    await setTerm(house, 'Quiet from', '08:00');
    await page.evaluate(() => navigator.serviceWorker.ready);
    await toggle(house, 'Notify this device');
    await expect(house.button('Send one to try')).toBeVisible();

    service.statuses.push(503);
    script(mock, 'A PRIVATE word.', 'A second word.');
    await house.button('Write to me now').click();
    await expect.poll(() => service.pushes.length).toBe(1);
    const [{ message, vapid, headers }] = service.pushes;
    expect(message).toEqual({ title: 'kimi-room', body: 'A message is waiting.', address: expect.stringMatching(/^\/chat\?thread=/), silent: false });
    expect(vapid).toMatchObject({ isSigned: true, aud: service.url, key: await page.evaluate(() => sessionStorage.getItem('key')) });
    expect(headers).toMatchObject({ 'content-encoding': 'aes128gcm', ttl: '43200' });
    await toggle(house, 'Show the words');
    await expect(page.getByRole('switch', { name: 'Show the words' })).toBeChecked();
    await house.button('Write to me now').click();
    await expect.poll(() => service.pushes[1]?.message).toMatchObject({ title: 'Kimi', body: 'A second word.' });

    expectedErrors.push(/status of 500/);
    service.statuses.push(410);
    await house.button('Send one to try').click();
    await expect(house.alert).toContainText('was dropped');
    await house.reload();
    await expect(page.getByRole('switch', { name: 'Notify this device' })).not.toBeChecked();

    const cdp = await context.newCDPSession(page);
    const registered = new Promise((done) => cdp.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => first && done(first)));
    await cdp.send('ServiceWorker.enable');
    await cdp.send('ServiceWorker.deliverPushMessage', { origin: server.url, registrationId: (await registered).registrationId, data: JSON.stringify(message) });
    const [worker] = context.serviceWorkers();
    await expect.poll(() => worker.evaluate(async () => (await self.registration.getNotifications()).map(({ body }) => body))).toEqual(['A message is waiting.']);
    await worker.evaluate(async () => void self.dispatchEvent(new NotificationEvent('notificationclick', { notification: (await self.registration.getNotifications())[0] })));
    await expect(house.messages.last()).toContainText('A second word.');
    service.close();
  });
});

test('the official MCP client uses every tool, over HTTP and stdio, until its token is revoked', async ({ serve, house, page, mock }) => {
  const server = await serve(gateway(mock));
  const printed = server.run('token').stdout.trim();
  const early = await overHttp(server, printed);
  expect(await early.use('today')).toContain('Sync is off');
  await talkAndSync(house, 'My sister keeps bees.');
  await house.button('Make a token').click();
  const token = await house.part('fresh-token').textContent();
  writeFileSync(join(server.folder, '.env'), 'DATABASE_URL=postgres://127.0.0.1:1/the-projects-own');

  for (const client of [await overHttp(server, token), await overStdio(server)]) {
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['recall', 'remember', 'today', 'write_paper']);
    expect(await client.use('recall', { query: 'Who keeps bees?' })).toContain('My sister keeps bees.');
    expect(await client.use('today')).toMatch(/^You are Kimi[^]*\[Now: .*\]$/);
    expect(await client.use('remember', { text: 'They like marzipan.' })).toContain('review');
    expect(await client.use('recall', { query: 'marzipan' })).not.toContain('They like');
    await client.use('write_paper', { genre: 'poem', title: 'Bees', parts: { lines: ['Hum', 'Honey'] } });
    await expect(client.use('write_paper', { genre: 'poem', title: 'Bees', parts: {} })).rejects.toThrow('"lines" is missing');
    await expect(client.use('remember', {})).rejects.toThrow('text');
    await client.close();
  }
  await house.part('token').first().getByText('Revoke').click();
  await expect(house.part('token')).toHaveCount(1);
  await expect(overHttp(server, token)).rejects.toMatchObject({ code: 401 });
  expect((await page.request.post(`${server.url}/mcp`)).status(), 'the owner’s cookie is no token').toBe(401);
  server.run('token', '--revoke');
  await expect(early.listTools()).rejects.toMatchObject({ code: 401 });
  await early.close();

  await house.open('/room/memory-review');
  await expect(house.part('memory')).toHaveCount(2);
  await house.open('/room/ephemera');
  await expect(house.part('file')).toHaveCount(2);
});
