// These run on the build that has eight rooms, all copies of the example in docs/addons.md.
import { expect, probeTest as test } from '../support/test.mjs';

test('six rooms have numbered tiles with a live line, and the rest are links at the foot', async ({ house, page }) => {
  await house.open('/room');
  await expect(house.part('room-tile')).toContainText(['IWishes', 'IIAttic', 'IIICellar', 'IVGarden', 'VKitchen', 'VIObservatory']);
  await expect(page.getByRole('navigation').getByRole('link')).toContainText(['Porch', 'Tower']);
  await expect(house.part('room-tile').first()).toContainText('Make a wish');

  const room = await house.anotherTab('/room/wishes');
  await room.page.getByLabel('A wish').fill('See the sea');
  await room.button('Wish').click();
  await expect(house.part('room-tile').first()).toContainText('See the sea');
  await room.button('Remove').click();
  await expect(house.part('room-tile').first()).toContainText('Make a wish');
  await room.button('Undo').click();
  await house.part('room-tile').first().click();
  await expect(page.getByRole('region').getByText('See the sea')).toBeVisible();
});

test('settings chooses and orders the six, and a seventh cannot be ticked', async ({ house, page }) => {
  await house.open('/settings');
  const room = (name) => page.getByRole('switch', { name });
  await expect(room('Tower')).toBeDisabled();
  await room('Attic').click();
  await room('Tower').click();
  await expect(room('Porch')).toBeDisabled();
  await house.part('room-choice').filter({ hasText: 'Tower' }).getByRole('button').click();
  await expect.poll(() => house.stored('records')).toContain('"tower","observatory"');
  await house.open('/room');
  await expect(house.part('room-tile')).toContainText(['Wishes', 'Cellar', 'Garden', 'Kitchen', 'Tower', 'Observatory']);
  await expect(house.link('Attic')).toBeVisible();
});
