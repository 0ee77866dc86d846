import { expect, test } from '../support/test.mjs';

const NOVEL = `Chapter 1\n\n${'The ferry left at dawn. 渡船在黎明离开。'.repeat(90)}\n\nChapter 2\n\nThe butler did it.`;

test('a pasted book keeps its place and its highlights, and is read together no further than the page', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.open('/room/study');
  await house.button('Add a book').click();
  await house.fill({ Title: 'The Ferry', 'Paste its text': NOVEL });
  await house.button('Done').click();
  await expect.poll(() => house.stored('records')).toContain('butler');
  await house.reload();
  await house.part('spine').click();
  await expect(house.part('running')).toHaveText('The Ferry · Chapter 1');

  await house.button('Contents').click();
  await page.getByRole('button', { name: /^Chapter 2/ }).click();
  await expect(house.part('page')).toContainText('The butler did it.');
  await house.part('page').evaluate((prose) => {
    const text = prose.querySelector('span').firstChild;
    getSelection().setBaseAndExtent(text, 15, text, 28);
  });
  await house.button('Highlight').click();
  await expect(page.locator('mark')).toHaveText('butler did it');
  await house.reload();
  await expect(page.locator('mark')).toHaveText('butler did it');

  await page.keyboard.press('ArrowLeft');
  await expect(house.part('running')).toHaveText('The Ferry · Chapter 1');
  mock.next((reply) => reply.text('So early!').finish());
  await house.button('What do they think?').click();
  await expect(house.part('gloss')).toHaveText(['So early!']);
  await page.getByLabel('Say something about this page').fill('Do you remember if it was the butler?');
  await house.button('Say it').click();
  await expect(house.part('gloss')).toHaveCount(3);
  expect(mock.requests[1].messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(JSON.stringify(mock.requests)).toMatch(/^(?!.*did it).*渡船/);

  await house.open('/chat');
  await house.talk('hello');
  expect(house.lastRecalled()).toMatch(/The book in hand: The Ferry, 9\d% read/);
  await house.open('/room/study');
  await house.part('spine').click();
  await house.button('About the book').click();
  await house.button('Delete').click();
  await expect(page.getByText('That book is not on the shelf')).toBeVisible();
  await house.open('/backstage/bin');
  await house.button('Delete forever').click();
  await house.part('confirm').click();
  await expect.poll(() => house.stored('log')).not.toMatch(/渡船|butler|So early/);
});

test('a category is read together, and concepts and papers are kept', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.open('/room/study');
  await house.button('New category').click();
  await house.fill({ Name: 'Poems' });
  await page.getByRole('switch', { name: 'Read together' }).click();
  await house.button('Done').click();
  await expect(page.getByRole('button', { name: /^Poems/ })).toHaveAttribute('aria-pressed', 'true');
  mock.next((reply) => reply.text('It is very still.').finish());
  await house.button('Add to this drawer').click();
  await house.fill({ Title: 'Window', Text: 'rain on the glass' });
  await house.button('Done').click();
  await expect(house.part('slip')).toContainText('Windowrain on the glassIt is very still.');

  await page.getByRole('button', { name: /^Papers/ }).click();
  await house.button('Add to this drawer').click();
  await house.fill({ Title: 'On Tides', 'Journal and year': 'Sea, 1901', Link: 'javascript:alert(1)' });
  await house.button('4').click();
  await expect(house.link('Open the link')).toBeHidden();
  await house.button('Done').click();
  await expect(house.part('slip').getByRole('img', { name: 'Importance 4 of 5' })).toBeVisible();
  await page.getByRole('button', { name: /^Concepts/ }).click();
  await house.part('slip-file').setInputFiles({ name: '间.txt', mimeType: 'text/plain', buffer: Buffer.from('\uFEFF两件事之间的停顿', 'utf16le') });
  await expect(house.part('slip')).toContainText('间两件事之间的停顿');
});
