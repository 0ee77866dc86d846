import { randomBytes } from 'node:crypto';
import { expect, test } from '../support/test.mjs';

test('two tabs keep both messages and both settings, and show them live', async ({ house, page }) => {
  await house.moveIn({ models: 'quick\necho' });
  const other = await house.anotherTab('/chat');
  await house.talk('one');
  await other.shows('one', 're: one');
  await other.talk('two');
  await other.part('more').click();
  await Promise.all([house.part('model').selectOption({ label: 'echo' }), other.button('Largest').click()]);
  for (const tab of [house, other]) {
    await expect(tab.page.locator('main')).toHaveAttribute('data-text-size', '2');
    await tab.reload();
    await tab.shows('one', 're: one', 'two', 're: two');
    await expect(tab.part('model')).toHaveValue(/ echo$/);
  }
  await expect(page.locator('main')).toHaveAttribute('data-text-size', '2');
});

test('a second tab watches a reply arrive, and its own line waits its turn', async ({ house, mock }) => {
  await house.moveIn();
  const other = await house.anotherTab('/chat');
  const held = mock.hold();
  await house.send('one');
  const reply = (await held).text('so far');
  await expect(other.part('incoming')).toContainText('so far');
  await other.send('two');
  await expect(other.page.getByText('when the reply in the other tab has ended')).toBeVisible();
  reply.text(' and more').finish();
  for (const tab of [house, other]) await tab.shows('one', 'so far and more', 'two', 're: two');
  await expect(house.alert).toHaveCount(0);
});

test('a failed read is an error with a retry, and never an empty chat', async ({ house, page }) => {
  await house.moveIn({}, 500);
  await house.open('/room');
  const mend = await house.breakStore('getAll');
  await house.part('open-chat').click();
  await expect(house.alert.first()).toContainText('could not be read');
  await expect(page.getByText('The lamp is lit')).toBeHidden();
  await house.send('hello');
  await expect(house.composer).toHaveValue('hello');
  await mend();
  await house.button('Try again').first().click();
  await expect(house.messages.last()).toContainText('ENDOFHISTORY');
  await house.reload();
  await house.talk('hello');
  expect(house.lastSent()).toHaveLength(501);
});

test('a reply lands in its own thread while another is open', async ({ house, mock }) => {
  await house.moveIn();
  const held = mock.hold();
  await house.send('in A');
  const reply = (await held).text('for ');
  await house.part('more').click();
  await house.part('new-window').click();
  await house.shows();
  await house.talk('in B');
  reply.text('A').finish();
  await expect.poll(() => house.stored('records')).toContain('for A');
  await house.shows('in B', 're: in B');
  await house.open('/chat/history');
  await house.part('history-entry').getByText('in A').click();
  await house.shows('in A', 'for A');
});

for (const [how, interrupt] of Object.entries({
  reloading: (house) => house.reload().then(() => house),
  closing: (house) => house.page.close().then(() => house.anotherTab('/chat')),
})) {
  test(`${how} the page mid-stream keeps the question and the part received`, async ({ house, mock }) => {
    await house.moveIn();
    const held = mock.hold();
    await house.send('question');
    (await held).text('half of an');
    await expect.poll(() => house.stored('local')).toContain('half of an');
    const after = await interrupt(house);
    await after.shows('question', 'half of an');
    await expect(after.part('outcome')).toHaveText('Cut off');
    await after.part('retry').click();
    await after.shows('question', 're: question');
    await expect(after.part('candidates')).toHaveText('2/2');
  });
}

test('with the origin’s quota full, it says so and the text stays in the composer', async ({ house, page, mock, baseURL, expectedErrors }) => {
  expectedErrors.push(/Quota/);
  // Set before the first write, since Chromium remembers for a while how much room there was.
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Storage.overrideQuotaForOrigin', { origin: baseURL, quotaSize: 100_000 });
  await house.moveIn();
  const text = randomBytes(90_000).toString('base64');
  await house.send(text);
  await expect(house.alert.filter({ hasText: 'Your message could not be saved' })).toBeVisible();
  expect(await house.composer.inputValue()).toBe(text);
  expect(mock.requests).toHaveLength(0);
  await cdp.send('Storage.overrideQuotaForOrigin', { origin: baseURL });
  await house.talk('smaller');
  await house.shows('smaller', 're: smaller');
});

test('a reply that cannot be stored stays on screen until it can be', async ({ house, mock }) => {
  await house.moveIn();
  const held = mock.hold();
  await house.send('question');
  const reply = await held;
  await expect.poll(() => house.stored('local')).not.toContain('question');
  const mend = await house.breakStore('put');
  reply.text('precious').finish();
  await expect(house.alert).toContainText('This reply could not be saved');
  await expect(house.part('incoming')).toContainText('precious');
  await mend();
  await house.button('Save it again').click();
  await house.shows('question', 'precious');
});

test('a full localStorage loses nothing', async ({ house, page }) => {
  await house.moveIn();
  await page.evaluate(() => {
    localStorage.clear();
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler-${key++}`, 'x'.repeat(size));
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await house.part('theme').click();
  await house.talk('still here');
  await house.reload();
  await house.shows('still here', 're: still here');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'day');
});

test('each thread keeps its own draft, through a reload, and a sent line leaves none', async ({ house }) => {
  await house.moveIn();
  await house.talk('first');
  await house.reload();
  await expect(house.composer).toHaveValue('');
  await house.composer.fill('half a thought');
  await house.reload();
  await expect(house.composer).toHaveValue('half a thought');
  await house.part('more').click();
  await house.part('new-window').click();
  await expect(house.composer).toHaveValue('');
  await house.talk('second');
  await house.open('/chat/history');
  await house.part('history-entry').getByText('first', { exact: true }).click();
  await expect(house.composer).toHaveValue('half a thought');
  await house.part('more').click();
  await house.part('new-window').click();
  await expect(house.composer).toHaveValue('');
});

test('a draft outlasts another tab’s writing in the same thread', async ({ house }) => {
  await house.moveIn();
  await house.talk('first');
  const other = await house.anotherTab('/chat');
  await house.composer.fill('a long letter');
  await expect.poll(() => house.stored('local')).toContain('a long letter');
  await other.talk('from the other tab');
  await house.reload();
  await expect(house.composer).toHaveValue('a long letter');
});

test('a draft that could not be stored is there after a reload', async ({ house }) => {
  await house.moveIn();
  await house.breakStore('put');
  await house.composer.fill('precious');
  await expect(house.alert).toContainText('could not be saved');
  await house.reload();
  await expect(house.composer).toHaveValue('precious');
});

test('an edit that was never saved is offered back', async ({ house }) => {
  await house.moveIn();
  await house.talk('first');
  await house.act(0, 'edit');
  await house.part('editor').fill('second thoughts');
  await house.reload();
  await expect(house.alert).toContainText('second thoughts');
  await house.button('Put it in the composer').click();
  await expect(house.composer).toHaveValue('second thoughts');
  await expect(house.alert).toHaveCount(0);
});

test('with no locks, as on plain HTTP, a reply still ends whole, and a race is shown as two ways', async ({ house, context, mock }) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  await house.moveIn();
  const held = mock.hold();
  await house.send('one');
  const reply = (await held).text('half');
  await expect.poll(() => house.stored('local')).toContain('half');
  const other = await house.anotherTab('/chat');
  await other.shows('one', 'half');
  reply.text(' and whole').finish();
  await other.shows('one', 'half and whole');
  await expect(other.part('outcome')).toHaveCount(0);

  const slow = mock.hold();
  await house.send('two');
  await other.shows('one', 'half and whole', 'two');
  await other.talk('three');
  (await slow).text('late').finish();
  await expect(other.alert).toContainText('went two ways');
  await other.button('Show the other').click();
  await house.shows('one', 'half and whole', 'two', 'three', 're: two');
  await expect(house.alert).toHaveCount(0);
});
