import { expect, test } from '../support/test.mjs';

const FERRET = 'My ferret is called Biscuit.';

async function tellAndLeave(house, line) {
  await house.talk(line);
  await house.newWindow();
}

test('a line from another window comes back, shows its source, and can be silenced', async ({ house, page }) => {
  await house.moveIn();
  await tellAndLeave(house, FERRET);
  await house.talk('good morning');
  expect(house.lastRecalled()).toBe('');
  await expect(house.part('recalled')).toBeHidden();

  await house.talk('What is my ferret called?');
  expect(house.lastRecalled()).toMatch(/\d{4}, They: My ferret is called Biscuit/);
  await house.part('recalled').click();
  const lines = house.part('recalled-line');
  await expect(lines).toHaveCount(2);
  for (const line of await lines.all()) await line.getByRole('button', { name: 'Don’t recall this' }).click();
  await expect(house.button('Recall it again')).toHaveCount(2);
  await page.keyboard.press('Escape');
  await house.talk('Do you remember the ferret?');
  expect(house.lastRecalled()).toBe('');

  await house.part('recalled').click();
  await lines.first().getByRole('link', { name: 'Open the source' }).click();
  await house.shows(FERRET, `re: ${FERRET}`);
});

test('Chinese is recalled too, and nothing in the prompt is repeated', async ({ house }) => {
  await house.moveIn();
  await house.talk('我的雪貂叫饼干。');
  await house.talk('雪貂叫什么来着？');
  expect(house.lastRecalled()).toBe('');
  await house.newWindow();
  await house.talk('还记得我的雪貂吗？');
  expect(house.lastRecalled()).toContain('饼干');
});

test('a thread that is off the record is found by search, and by no model', async ({ house, page }) => {
  await house.moveIn();
  await house.talk(FERRET);
  await house.part('more').click();
  await page.getByRole('switch', { name: 'Off the record' }).click();
  await expect(house.part('closeout')).toBeDisabled();
  await house.part('new-window').click();
  await house.shows();
  await house.talk('What is my ferret called?');
  expect(house.lastRecalled()).toBe('');
  await house.open('/chat/history');
  await page.getByRole('searchbox').fill('biscuit');
  await expect(house.part('search-hit')).toHaveCount(2);
});

test('pinned memories stay in the cached prefix, and keys and states ride with the turn', async ({ house, mock }) => {
  await house.moveIn();
  await house.remember('They are allergic to walnuts.', { isPinned: true });
  await house.remember('The lighthouse is where we met.', { 'Trigger keys': 'anniversary, 纪念日' });
  await house.button('Add a state').click();
  await house.fill({ 'What is going on': 'A heavy cold' });
  await house.button('Done').click();
  await expect(house.part('state')).toContainText('A heavy cold');

  await house.open('/chat');
  await house.talk('hello');
  expect(house.lastRecalled()).toMatch(/^(?!.*(lighthouse|walnuts)).*A heavy cold/s);
  await house.talk('纪念日快到了');
  expect(house.lastRecalled()).toContain('lighthouse');
  await house.talk('mm');
  const [first, second, third] = mock.requests.map(({ messages }) => messages);
  expect(first[0].content).toContain('walnuts');
  expect([second[0], third.slice(0, 3)]).toEqual([first[0], second.slice(0, 3)]);
  expect(await house.stored('log')).not.toContain('<recalled>');
});

test('"What the companion sees" is what is then sent', async ({ house, page, mock }) => {
  await house.moveIn();
  await tellAndLeave(house, FERRET);
  await house.talk('hello');
  await house.composer.fill('How is my ferret?');
  await house.part('more').click();
  await house.button('What the companion sees').click();
  await expect(house.part('prompt')).toContainText('Biscuit');
  const shown = await house.part('prompt').locator('pre').allTextContents();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await house.talk('How is my ferret?');
  const withoutClock = (text) => text.replace(/\d\d:\d\d/, '');
  expect(mock.requests.at(-1).messages.map(({ content }) => withoutClock(content))).toEqual(shown.map(withoutClock));
});

test('closeout proposes facts, and one that contradicts can supersede', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.remember('They live in York.');
  await house.open('/chat');
  await house.talk('I live in Leeds now.');
  mock.next((reply) => reply.text('The move\n- [1] They live in Leeds. [M1]\n- [9] Made up.').finish());
  await house.part('more').click();
  await house.part('closeout').click();
  await house.part('confirm').click();
  await house.shows();
  await house.talk('Where do I live?');
  expect(house.lastRecalled()).toMatch(/^(?!.*They live in Leeds).*York/s);

  await house.open('/room/memory-review');
  await expect(house.part('memory')).toHaveCount(2);
  await expect(page.getByRole('note')).toContainText('They live in York.');
  await house.button('Supersede it').click();
  await house.button('Approved').click();
  await expect(house.part('memory')).toContainText(['They live in Leeds.']);
  await house.button('Open').click();
  await house.link('Open the source').click();
  await house.shows('I live in Leeds now.', 're: I live in Leeds now.');
  await house.newWindow();
  await house.talk('Remind me where I live?');
  expect(house.lastRecalled()).toMatch(/^(?!.*York).*They live in Leeds/s);
});
