import { PHONE, expect, test } from '../support/test.mjs';

test.beforeEach(async ({ house }) => {
  await house.moveIn();
  await house.talk('one');
  await house.talk('two');
});

test('regenerating an early reply keeps what followed the other', async ({ house, mock }) => {
  mock.next((reply) => reply.text('another').finish());
  await house.act(1, 'regenerate');
  await house.shows('one', 'another');
  expect(house.lastSent()).toEqual(['user: one']);
  await house.talk('three');
  await expect(house.part('candidates')).toHaveText('2/2');
  await house.part('previous').click();
  await house.shows('one', 're: one', 'two', 're: two');
  await house.reload();
  await house.part('next').click();
  await house.shows('one', 'another', 'three', 're: three');
  await expect(house.part('next')).toBeFocused();
});

test('a regeneration that fails leaves the conversation as it was', async ({ house, mock }) => {
  mock.next((reply) => reply.refuse(500, 'server_error'));
  await house.act(1, 'regenerate');
  await expect(house.alert).toContainText('had a fault');
  await house.shows('one', 're: one', 'two', 're: two');
});

test('editing a line makes a new branch and asks again; editing a reply only changes its words', async ({ house, mock }) => {
  await house.act(2, 'edit');
  await house.part('editor').fill('deux');
  await house.part('editor-save').click();
  await house.shows('one', 're: one', 'deux', 're: deux');
  await house.idle();
  await house.act(3, 'edit');
  await house.part('editor').fill('corrected');
  await house.part('editor-save').click();
  await house.shows('one', 're: one', 'deux', 'corrected');
  expect(mock.requests).toHaveLength(3);
  await house.act(2, 'previous');
  await house.shows('one', 're: one', 'two', 're: two');
});

test('a fork asks nothing, leaves its parent alone, and history shows where it came from', async ({ house }) => {
  await house.act(1, 'fork');
  await house.shows('one', 're: one');
  await house.talk('elsewhere');
  await house.open('/chat/history');
  await expect(house.part('history-entry').first()).toContainText('forked from “one”');
  await house.part('history-entry').last().getByRole('link').click();
  await house.shows('one', 're: one', 'two', 're: two');
  await expect(house.part('candidates')).toHaveCount(0);
});

test('a rewind asks once, returns the line to the composer, and can be undone', async ({ house }) => {
  await house.act(3, 'rewind');
  await house.button('Cancel').click();
  await expect(house.messages).toHaveCount(4);
  await house.act(3, 'rewind');
  await house.part('confirm').click();
  await house.shows('one', 're: one');
  await expect(house.composer).toHaveValue('two');
  await house.button('Undo').click();
  await house.shows('one', 're: one', 'two', 're: two');
  await expect(house.composer).toHaveValue('');

  await house.act(1, 'rewind');
  await house.part('confirm').click();
  await expect(house.composer).toHaveValue('one');
  await house.talk('afresh');
  expect(house.lastSent()).toEqual(['user: afresh']);
});

test('a double click sends once without stopping the reply, and forks once', async ({ house, mock }) => {
  const held = mock.hold();
  await house.composer.fill('three');
  await house.part('send').dblclick({ delay: 150 });
  (await held).text('whole').finish();
  await house.shows('one', 're: one', 'two', 're: two', 'three', 'whole');
  await house.idle();
  await house.messages.last().getByTestId('fork').dblclick();
  await house.link('Back to the room').click();
  await house.link('History').click();
  await expect(house.part('history-entry')).toHaveCount(2);
});

test('either side’s words can be copied', async ({ house, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  for (const [index, text] of [[0, 'one'], [3, 're: two']]) {
    await house.act(index, 'copy');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('swiping past the last candidate asks for another, and swiping back returns', async ({ house, mock }) => {
    mock.next((reply) => reply.text('swiped').finish());
    await house.swipe(house.messages.last(), -120);
    await house.shows('one', 're: one', 'two', 'swiped');
    await house.idle();
    await house.swipe(house.messages.last(), 120);
    await house.shows('one', 're: one', 'two', 're: two');
    await expect(house.part('candidates')).toHaveText('1/2');
  });
});
