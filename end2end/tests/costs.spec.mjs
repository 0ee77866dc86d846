import { expect, test } from '../support/test.mjs';

const answer = (mock, usage) => mock.next((reply) => reply.text('ok').finish(usage));

test('what is not reported is absent, never 0', async ({ house, mock }) => {
  await house.moveIn();
  answer(mock, null);
  await house.talk('one');
  await expect(house.part('cost-bar')).toHaveText('CONTEXTVS–/200K');
  await expect(house.part('reading')).toHaveCount(0);
  answer(mock, { prompt_tokens: 900, completion_tokens: 3 });
  await house.talk('two');
  await expect(house.part('cost-bar')).toHaveText('CONTEXTVS900/200K');
});

test('the gauge turns amber past 85% and red past 95%, and limits nothing', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.part('more').click();
  await house.button('128K').click();
  await page.keyboard.press('Escape');
  for (const [tokens, level] of [[108_800, 'calm'], [108_801, 'amber'], [121_601, 'red'], [200_000, 'red']]) {
    answer(mock, { prompt_tokens: tokens, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 100_000 } });
    await house.talk('more');
    await expect(house.part('cost-bar')).toHaveAttribute('data-level', level);
  }
  expect(house.lastSent()).toHaveLength(7);
  await expect(house.part('memoria')).toContainText('50%');
  await expect(house.part('reading').last()).toHaveText('CTX 200000 · IN 100000 · OUT 5');
  await house.part('cost-bar').click();
  await expect(page.getByRole('row', { name: /From the cache/ }).getByRole('cell')).toHaveText(['100000', '400000']);
});

test('today’s spending adds reported and priced costs, and starts again at the person’s midnight', async ({ house, page, mock }) => {
  await page.clock.install({ time: new Date('2027-01-02T23:00:00Z') });
  await house.moveIn({ more: { 'Input price': '2', 'Output price': '10' } });
  answer(mock, { prompt_tokens: 100_000, completion_tokens: 10_000 });
  await house.talk('priced');
  answer(mock, { prompt_tokens: 100_100, completion_tokens: 1, cost: 0.25 });
  await house.talk('reported');
  await expect(house.part('impensa')).toContainText('$0.55');
  await page.clock.fastForward('01:05:00');
  await expect(house.part('impensa')).toHaveCount(0);
});

test('an overflow offers a budget in one tap; the cut is marked and stays put', async ({ house, mock }) => {
  await house.moveIn({}, 24);
  mock.next((reply) => reply.refuse(400, 'context_length_exceeded'));
  await house.talk('one');
  await house.part('set-budget').click();
  await expect(house.messages.last()).toContainText('re: one');
  await house.idle();
  await house.talk('two');
  const [whole, cut, next] = mock.requests.map(({ messages }) => messages);
  expect(cut.length).toBeLessThan(whole.length / 2);
  expect([next[1], next[1].role]).toEqual([cut[1], 'user']);
  await expect(house.messages.filter({ has: house.part('cut') })).toContainText(cut[1].content.slice(0, 10));
});

test('an endpoint that silently truncates is reported', async ({ house, mock }) => {
  await house.moveIn({}, 20);
  answer(mock, { prompt_tokens: 256, completion_tokens: 1 });
  await house.talk('hello');
  await expect(house.alert).toContainText('seems to have cut the conversation');
});
