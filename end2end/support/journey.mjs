import { expect } from '@playwright/test';

/** From the front door to a reply that outlasts a reload, by what is on screen alone. Returns the reply. */
export async function newcomersJourney(house, { origin = '', endpoint, model }) {
  await house.open(`${origin}/`);
  await house.part('enter').click();
  await house.part('open-chat').click();
  await house.link('Set up a model').click();

  await house.part('profile-add').click();
  await house.part('profile-endpoint').fill(endpoint);
  await house.part('profile-key').fill('a-newcomers-key');
  await house.button('Fetch models').click();
  const offer = house.part('offered-models').getByRole('button', { name: model, exact: true });
  if ((await offer.getAttribute('aria-pressed')) === 'false') await offer.click();
  await house.button('Test connection').click();
  await expect(house.part('profile-works')).toContainText(model, { timeout: 60_000 });
  await house.saveProfile();
  await house.link('Back to the chat').click();

  await expect(house.page.getByText('The lamp is lit')).toBeVisible();
  await house.send('Good evening. Please answer in one short sentence.');
  await expect(house.messages).toHaveCount(2, { timeout: 120_000 });
  await expect(house.part('reading')).toHaveText(/^CTX \d+ · IN \d+ · OUT \d+$/);
  await expect(house.alert).toHaveCount(0);
  const said = await house.messages.locator('.words').allTextContents();
  expect(said[1]).toMatch(/\w/);

  await house.reload();
  await house.shows(...said);
  return said[1];
}
