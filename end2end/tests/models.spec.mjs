import { readFileSync } from 'node:fs';
import { ERROR_TEXT, REASONING_TEXT, REPLY_END, REPLY_START, SAMPLE_TEXT } from '../support/mock-model.mjs';
import { inProject } from '../support/servers.mjs';
import { expect, test } from '../support/test.mjs';

for (const model of ['split-utf8', 'crlf-comments']) {
  test(`a stream with ${model} arrives intact`, async ({ house }) => {
    await house.moveIn({ models: model });
    await house.talk('hello');
    await house.shows('hello', `${REPLY_START} ${SAMPLE_TEXT} ${REPLY_END}`);
    await expect(house.alert).toHaveCount(0);
  });
}

test('an endpoint is understood however it was pasted', async ({ house, mock }) => {
  await house.open('/settings');
  await house.fillProfile();
  for (const path of ['', '/v1', '/v1/', '/v1/chat/completions', '/api/paas/v4']) {
    const count = mock.requests.length;
    await house.part('profile-endpoint').fill(mock.origin + path);
    await house.button('Test connection').click();
    await expect.poll(() => mock.requests.length).toBe(count + 1);
    await expect(house.part('profile-works')).toBeVisible();
  }
  expect(mock.requests.map(({ path }) => path)).toEqual([...Array(4).fill('/v1/chat/completions'), '/api/paas/v4/chat/completions']);
});

test('a web page in place of the API is named, and leaves no empty bubble', async ({ house, mock }) => {
  await house.moveIn({ endpoint: `${mock.origin}/home` });
  await house.send('hello');
  await expect(house.alert).toContainText(`${mock.origin}/home/chat/completions`);
  await expect(house.alert).toContainText('/v1');
  await house.shows('hello');
});

test('an endpoint that cannot be reached says what to check', async ({ house, mock }) => {
  await house.moveIn();
  mock.close();
  await house.send('hello');
  await expect(house.alert).toContainText('could not be reached');
  await house.reload();
  await expect(house.button('Ask for a reply')).toBeVisible();
});

test('reasoning is counted in seconds, kept, and never sent back', async ({ house, mock }) => {
  await house.moveIn();
  const held = mock.hold();
  await house.send('one');
  const reply = await held;
  reply.write(reply.delta({ reasoning_content: REASONING_TEXT }));
  await expect(house.part('thinking')).toContainText('2″');
  reply.text('Hello').finish();
  await house.shows('one', 'Hello');
  await house.reload();
  await expect(house.part('thinking')).toContainText(/[2-9]″/);
  await house.part('thinking').getByRole('button').click();
  await expect(house.part('thinking')).toContainText(REASONING_TEXT);

  mock.next((next) => next.text('<th').text('ink>hm</thi').text('nk>Tagged').finish());
  await house.talk('two');
  mock.next((next) => next.text('She sounds tired.').text('</think>Sleep well.').finish());
  await house.talk('three');
  await house.talk('four');
  await expect(house.part('thinking')).toHaveCount(3);
  expect(house.lastSent()).toEqual(['user: one', 'assistant: Hello', 'user: two', 'assistant: Tagged', 'user: three', 'assistant: Sleep well.', 'user: four']);
});

test('Anthropic’s own format, with caching asked for', async ({ house, mock }) => {
  await house.open('/settings');
  await house.fillProfile({ endpoint: mock.origin, models: 'claude-sonnet-5' });
  await house.page.getByRole('group', { name: 'Format' }).getByText('Anthropic').click();
  await house.saveProfile();
  await house.open('/chat');
  mock.next((reply) => (reply.write(readFileSync(inProject('crates/llm/tests/streams/anthropic.sse'))), reply.response.end()));
  await house.talk('hello');
  await house.shows('hello', 'Good evening, 你好。');
  await expect(house.part('reading')).toHaveText('CTX 1210 · IN 10 · OUT 7');
  const { path, headers, json } = mock.requests[0];
  expect([path, headers['x-api-key'], headers['anthropic-dangerous-direct-browser-access']]).toEqual(['/v1/messages', 'test-key', 'true']);
  expect(json.messages[0].content).toEqual([{ type: 'text', text: 'hello', cache_control: { type: 'ephemeral' } }, { type: 'text', text: expect.stringMatching(/^\[Now/) }]);
});

test('stop keeps the words so far and closes the connection', async ({ house, mock }) => {
  await house.moveIn();
  const held = mock.hold();
  await house.send('go on');
  (await held).text('Once upon');
  await expect(house.part('incoming')).toContainText('Once upon');
  await house.part('stop').click();
  await house.shows('go on', 'Once upon');
  await expect(house.part('outcome')).toHaveText('Stopped');
  await expect(house.alert).toHaveCount(0);
  await expect.poll(() => mock.requests[0].closedAt).toBeDefined();
});

for (const [model, notice, outcome] of [['cut', 'The reply was cut off', 'Cut off'], ['stream-error', ERROR_TEXT, 'Broken off by an error']]) {
  test(`${model}: the part received is kept and marked, and the error is never the companion’s words`, async ({ house, mock }) => {
    await house.moveIn({ models: model });
    await house.talk('hello');
    await expect(house.alert).toContainText(notice);
    await expect(house.part('outcome')).toHaveText(outcome);
    await expect(house.part('retry')).toBeVisible();
    mock.next((reply) => reply.text('fine').finish());
    await house.talk('again');
    expect(house.lastSent()).toEqual(['user: hello', `assistant: ${REPLY_START} ${SAMPLE_TEXT}`, 'user: again']);
    expect(await house.stored('log')).not.toContain(ERROR_TEXT);
  });
}

test('a refused key is explained once, and not retried', async ({ house, mock }) => {
  await house.moveIn({ models: 'http-401' });
  await house.talk('hello');
  await expect(house.alert).toContainText(`HTTP 401: ${ERROR_TEXT}`);
  await expect(house.link('Model settings')).toBeVisible();
  await house.talk('again');
  expect(mock.requests).toHaveLength(2);
  expect(house.lastSent()).toEqual(['user: hello\n\nagain']);
});

test('Retry-After is honoured', async ({ house, page, mock }) => {
  await house.moveIn();
  mock.next((reply) => reply.refuse(429, 'rate_limit_exceeded', { 'retry-after': '4' }));
  await house.talk('hello');
  await expect(house.alert).toContainText('asks for a pause');
  await house.part('retry').click();
  await expect(page.getByText('as the provider asked')).toBeVisible();
  await house.shows('hello', 're: hello');
  expect(mock.requests[1].receivedAt - mock.requests[0].receivedAt).toBeGreaterThanOrEqual(4000);
});

test('a stall is reported within 30 seconds, and clears when words come', async ({ house, page, mock }) => {
  await page.clock.install();
  await house.moveIn();
  const held = mock.hold();
  await house.send('hello');
  const reply = (await held).text('Well');
  await expect(house.part('incoming')).toContainText('Well');
  await page.clock.fastForward(25_000);
  await expect(house.alert).toContainText('gone quiet');
  reply.text(', yes');
  await expect(house.alert).toHaveCount(0);
});

test('an empty reply is an error and not a bubble', async ({ house, mock }) => {
  await house.moveIn();
  mock.next((reply) => reply.finish());
  await house.talk('hello');
  await expect(house.alert).toContainText('said nothing');
  await house.shows('hello');
});

test('the model can be changed in mid-conversation', async ({ house, mock }) => {
  await house.moveIn({ models: 'quick\nsecond' });
  await house.talk('one');
  await house.part('model').selectOption({ label: 'second' });
  mock.next((reply) => reply.text('hi').finish());
  await house.talk('two');
  expect(mock.requests.map(({ model }) => model)).toEqual(['quick', 'second']);
  expect(house.lastSent()).toEqual(['user: one', 'assistant: re: one', 'user: two']);
});

test('the companion knows the local time and the pause, and the prefix stays byte-identical', async ({ house, page, mock }) => {
  await page.clock.install({ time: new Date('2026-03-01T17:30:00Z') });
  await house.open('/settings');
  await page.getByLabel('Time zone').selectOption('Asia/Shanghai');
  await house.moveIn();
  await house.talk('one');
  expect(mock.requests[0].messages.at(-1).content).toBe('one\n\n[Now: Monday 2 March 2026, 01:30.]');
  await house.talk('two');
  await page.clock.fastForward('24:30:00');
  await house.talk('three');
  const [, second, third] = mock.requests.map(({ messages }) => messages);
  expect(JSON.stringify(third.slice(0, 3))).toBe(JSON.stringify(second.slice(0, 3)));
  expect(third.at(-1).content).toContain('Tuesday 3 March 2026, 02:00. The message before was 1 day ago.');
  await expect(house.part('day')).toHaveText(['Monday 2 March 2026', 'Tuesday 3 March 2026']);
});

test('a tool call is one row: pending, then done or failed, and it opens to its arguments', async ({ house, mock }) => {
  await house.open('/settings');
  await house.fillProfile();
  await house.page.getByRole('group', { name: 'Format' }).getByText('Anthropic').click();
  await house.saveProfile();
  await house.open('/chat');
  const held = mock.hold();
  await house.send('look it up');
  const reply = await held;
  const block = (content_block) => reply.write(reply.event({ type: 'content_block_start', content_block }));
  block({ type: 'server_tool_use', id: 'a', name: 'web_search' });
  reply.write(reply.event({ type: 'content_block_delta', delta: { partial_json: '{"query":"tides"}' } }));
  await expect(house.part('tool')).toHaveAttribute('data-state', 'pending');
  block({ tool_use_id: 'a', content: [] });
  block({ type: 'server_tool_use', id: 'b', name: 'web_fetch' });
  block({ tool_use_id: 'b', content: { error_code: 'url_not_accessible' } });
  block({ type: 'text', text: 'High at six.' });
  reply.response.end(reply.event({ type: 'message_stop' }));
  await house.shows('look it up', 'High at six.');
  await expect(house.part('tool')).toContainText([/web_search\s*\d+\.\d s/, /web_fetch\s*url_not_accessible/]);
  await house.part('tool').first().getByText('web_search').click();
  await expect(house.page.getByText('{"query":"tides"}')).toBeVisible();
});
