import { expect, test } from '../support/test.mjs';

/** Tabs until the focus is on `target`, where it must show. */
async function reach(page, target) {
  await expect(target).toBeVisible();
  // Past the last control, Firefox leaves the page.
  const key = await target.evaluate((it) => (it.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab'));
  for (let presses = 0; presses < 80 && !(await target.evaluate((it) => it === document.activeElement)); presses++) await page.keyboard.press(key);
  await expect(target).toBeFocused();
  const isMarked = (it) => it.matches('input, textarea') || getComputedStyle(it).outlineStyle !== 'none';
  expect(await target.evaluate(isMarked), `the focus shows on ${target}`).toBe(true);
}

test('a newcomer sets up, talks, keeps a postcard and saves a backup by keyboard alone', async ({ house, page, mock }) => {
  const press = (target) => reach(page, target).then(() => page.keyboard.press('Enter'));
  const type = (target, text) => reach(page, target).then(() => page.keyboard.type(text));
  await house.open('/');
  await press(house.part('enter'));
  await press(house.part('open-chat'));
  await press(house.link('Set up a model'));
  await press(house.part('profile-add'));
  await type(house.part('profile-endpoint'), mock.url);
  await type(house.part('profile-key'), 'a-key');
  await type(house.part('profile-models'), 'quick');
  await press(house.part('profile-save'));
  await press(house.link('Back to the chat'));

  await type(house.composer, 'Good evening.\n');
  await expect(house.messages).toHaveCount(2);
  await house.idle();
  await press(house.part('more'));
  await page.keyboard.press('Escape');
  await expect(house.part('more')).toBeFocused();

  await press(page.locator('a[href="/room"]'));
  await press(page.locator('a[href="/room/keepsakes"]'));
  await press(house.button('Write a postcard'));
  await type(page.getByRole('dialog').getByLabel('Title', { exact: true }), 'The harbour');
  await press(house.button('Done'));
  await expect(house.part('postcard')).toContainText('The harbour');

  await press(page.locator('a[href="/room"]'));
  await press(page.locator('a[href="/backstage"]'));
  await press(page.locator('a[href="/backstage/ops"]'));
  const [saved] = await Promise.all([page.waitForEvent('download'), press(house.button('Save a backup'))]);
  expect(saved.suggestedFilename()).toMatch(/\.zip$/);
});
