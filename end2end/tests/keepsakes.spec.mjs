import { expect, test } from '../support/test.mjs';

test('a postcard gets a note from a companion who has seen its photo', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.open('/room/keepsakes');
  await house.button('Write a postcard').click();
  await house.fill({ Title: 'Harbour café', Place: 'Lisbon', Day: '2026-12-05', 'Your line': 'Two cups, one umbrella' });
  await expect.poll(() => house.stored('records')).toContain('one umbrella');
  // Done is pressed before the picture has been read.
  await page.evaluate(() => document.addEventListener('change', () => [...document.querySelectorAll('button')].find((button) => button.textContent === 'Done').click(), { once: true }));
  await house.part('photo-file').setInputFiles(await house.picture(2000, 1000));
  await house.part('postcard').filter({ has: page.locator('img') }).click();
  expect(mock.requests).toEqual([]);
  const reply = mock.hold();
  await house.button('Ask for their note').click();
  (await reply).text('You kept ');
  await expect(house.part('arriving')).toHaveText('You kept');
  (await reply).text('the dry side.').finish({ prompt_tokens: 9, completion_tokens: 3, cost: 0.25 });
  await expect(page.getByLabel('Their note')).toHaveValue('You kept the dry side.');
  expect(JSON.stringify(mock.requests[0].messages)).toMatch(/^(?=.*You are Kimi)(?=.*Harbour café · Lisbon)(?=.*data:image\/jpeg)/);

  mock.next((refused) => refused.refuse(500, 'server_error'));
  await house.button('Ask for their note').click();
  await expect(house.alert).toContainText('Nothing was written');
  await house.button('Done').click();
  await house.reload();
  await expect(house.part('postcard')).toContainText('Harbour caféLisbon · 5 December 2026Two cups, one umbrellaYou kept the dry side.');
  await expect(house.part('postcard').locator('img')).toHaveJSProperty('naturalWidth', 480);
  await house.open('/chat');
  await expect(house.part('impensa')).toContainText('$0.25');

  await house.open('/chat/history');
  await page.getByRole('searchbox').fill('umbrella');
  await house.part('search-hit').getByRole('link').click();
  await house.button('Delete').click();
  await expect(house.part('postcard')).toHaveCount(0);
  await house.button('Undo').click();
  await expect(house.part('postcard')).toHaveCount(1);
});

test('a message can be kept, and leads back to where it was said', async ({ house }) => {
  await house.moveIn();
  await house.talk('Keep this.');
  await house.act(1, 'keep');
  await expect(house.button('Undo')).toBeVisible();
  await house.open('/room/keepsakes');
  await house.part('postcard').filter({ hasText: 're: Keep this.' }).click();
  await house.link('Open the source').click();
  await house.shows('Keep this.', 're: Keep this.');
});

test('the sample household is labelled, hidden from the companion, and leaves in a tap', async ({ house, page }) => {
  await house.moveIn();
  await house.open('/room/keepsakes');
  await house.button('Show a sample household').click();
  await expect(house.part('postcard').filter({ hasText: '(sample)' })).toHaveCount(6);
  const title = await house.part('postcard').locator('.title').first().textContent();
  await house.open('/chat');
  await house.talk(`Do you remember ${title.replace('(sample)', '')}?`);
  expect(house.lastRecalled()).toBe('');
  await house.open('/room/study');
  await house.button('Remove the sample').click();
  await expect(page.getByText('The shelf is bare')).toBeVisible();
  expect(await house.stored('log')).not.toContain('(sample)');
});
