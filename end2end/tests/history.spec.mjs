import { readFileSync } from 'node:fs';
import { generateHistory, toSillyTavernRows } from '../support/history.mjs';
import { expect, test } from '../support/test.mjs';

async function closeOut(house) {
  await house.part('more').click();
  await house.part('closeout').click();
  await house.part('confirm').click();
  await house.shows();
}

test('a new window needs no model, and closeout is grey without one', async ({ house }) => {
  await house.importRows(toSillyTavernRows(generateHistory(2)));
  await house.open('/chat');
  await house.part('more').click();
  await expect(house.part('closeout')).toBeDisabled();
  await house.part('new-window').click();
  await house.shows();
  await house.reload();
  await house.shows();
});

test('closeout keeps a short title and the whole text as a memory to review', async ({ house, mock }) => {
  await house.moveIn();
  await house.talk('about the rain');
  mock.next((reply) => reply.text(`“${'雨'.repeat(50)}”`).finish());
  await closeOut(house);
  const memory = (await house.stored('records')).split('\n').map((row) => JSON.parse(row).value).find(({ review }) => review);
  expect(memory).toMatchObject({ title: '雨'.repeat(40), text: 'You: about the rain\n\nKimi: re: about the rain', review: 'pending' });
  await house.open('/chat/history');
  await expect(house.part('history-entry')).toContainText('kept as a memory');
});

test('a closeout that fails writes no memory, and still opens a new window', async ({ house, mock }) => {
  await house.moveIn();
  await house.talk('about the rain');
  mock.next((reply) => reply.refuse(500, 'server_error'));
  await closeOut(house);
  await expect(house.alert).toContainText('No memory was written');
  expect(await house.stored('log')).not.toContain('memories');
  await house.open('/chat/history');
  await expect(house.part('history-entry')).toContainText('2 messages');
});

test('conversations can be renamed, pinned, exported, binned and restored', async ({ house, page }) => {
  await house.moveIn({}, 90);
  await house.part('more').click();
  await house.part('new-window').click();
  await house.shows();
  await house.talk('newer');
  await house.open('/chat/history');
  const entries = house.part('history-entry');
  const choose = (index, action) => entries.nth(index).getByTestId('thread-menu').click().then(() => house.button(action).click());
  await choose(1, 'Rename');
  await house.part('rename').fill('Winter');
  await house.button('Save').click();
  await expect(entries).toContainText(['newer', 'Winter']);
  await choose(1, 'Pin');
  await expect(entries).toContainText(['Winter', 'newer']);

  const exported = async (format) => {
    const [download] = await Promise.all([page.waitForEvent('download'), choose(0, `Export as ${format}`)]);
    return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
  };
  expect(await exported('Markdown')).toEqual(['Winter.md', expect.stringMatching(/^# Winter\n[^]*ENDOFHISTORY\n$/)]);
  expect(JSON.parse((await exported('JSON'))[1]).messages.map(({ text }) => text)).toEqual(generateHistory(90).map(({ content }) => content));

  await choose(0, 'Move to the bin');
  await expect(page.getByText('In the bin: Winter · 90 messages')).toBeVisible();
  await house.reload();
  await expect(entries).toHaveCount(1);
  await house.button('Bin').click();
  await house.button('Restore').click();
  await house.button('Conversations').click();
  await expect(entries).toContainText(['90 messages', 'newer']);
});

test('search finds Chinese and English in every chat, and lands on the message, on any branch', async ({ house, page }) => {
  const rows = toSillyTavernRows(generateHistory(1500));
  rows[40].mes = '那年我们去了灯塔';
  Object.assign(rows[1000], { swipes: ['The Lighthouse keeper', rows[1000].mes], swipe_id: 1 });
  await house.importRows(rows);
  for (const [query, text] of [['灯塔', '那年我们去了灯塔'], ['KEEPER lighthouse', 'The Lighthouse keeper']]) {
    await house.open('/chat/history');
    await house.part('search').fill(query);
    await expect(house.part('search-status')).toHaveText('Found: 1');
    await house.part('search-hit').getByRole('link').click();
    await expect(house.messages.getByText(text)).toBeInViewport();
    await expect(page).toHaveURL(/\/chat$/);
  }
  await house.part('next').click();
  await house.part('to-end').click();
  await expect(page.getByText('ENDOFHISTORY')).toBeInViewport();
});

test('a SillyTavern chat is previewed, imported once, and keeps its swipes and names', async ({ house }) => {
  const swipes = Array.from({ length: 50 }, (_, index) => `swipe ${index}`);
  const lines = [{ user_name: 'unused' }, { name: 'Mo', is_user: true, mes: 'hi' }, { name: 'Mira', mes: swipes[48], swipes, swipe_id: 48 }].map((row) => JSON.stringify(row));
  const file = `\uFEFF${lines.join('\r\n')}\r\n{"mes":"cut sho`;
  for (const report of ['Messages 51 · Conversations 1', 'Nothing in it is new here.']) {
    await house.chooseImport(file);
    await expect(house.part('import-preview')).toContainText('A SillyTavern chat: Mo · Mira.');
    await house.part('import-confirm').click();
    await expect(house.part('import-report')).toContainText(report);
    await expect(house.part('import-report')).toContainText('Line 4');
  }
  await house.link('Open it').click();
  await expect(house.messages).toContainText(['Mo', 'Mira']);
  await house.part('next').click();
  await house.shows('hi', 'swipe 49');
  await expect(house.part('candidates')).toHaveText('50/50');
});

test('a file of another kind is refused, and nothing changes', async ({ house }) => {
  await house.chooseImport('name,amount\ntea,4\n', 'bank.csv');
  await expect(house.alert).toContainText('not a statement');
  expect(await house.stored('log')).toBe('');
});

test('the browser’s Back returns from a thread to history', async ({ house, page }) => {
  await house.importRows(toSillyTavernRows(generateHistory(2)));
  await house.open('/room');
  await house.link('History').click();
  await house.part('history-entry').getByRole('link').click();
  await expect(house.messages).toHaveCount(2);
  await expect(page).toHaveURL(/\/chat$/);
  await page.goBack();
  await expect(house.part('history-entry')).toBeVisible();
});

test('stopping a closeout stays in the window', async ({ house, mock }) => {
  await house.moveIn();
  await house.talk('one');
  const held = mock.hold();
  await house.part('more').click();
  await house.part('closeout').click();
  await house.part('confirm').click();
  await held;
  await house.part('stop').click();
  await house.talk('two');
  await house.shows('one', 're: one', 'two', 're: two');
  await expect(house.alert).toHaveCount(0);
});
