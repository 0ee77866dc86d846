import { expect, test } from '../support/test.mjs';

const numbered = (count) => Array.from({ length: count }, (_, index) => ({ role: index % 2 ? 'assistant' : 'user', content: `line ${index}.`, time: new Date(1.7e12 + index * 60_000).toISOString() }));
const fromBottom = (house) => house.part('thread').evaluate((frame) => frame.scrollHeight - frame.clientHeight - frame.scrollTop);

/** Scrolls, and returns how far what was in the middle of the view then moved by itself. */
const scrollBy = (house, distance) =>
  house.part('thread').evaluate(async (frame, pixels) => {
    frame.scrollTop += pixels;
    const line = [...frame.querySelectorAll('article')].find((article) => article.getBoundingClientRect().bottom > 400);
    const before = line.getBoundingClientRect().top;
    await new Promise((done) => setTimeout(done, 120));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return Math.abs(line.getBoundingClientRect().top - before);
  }, distance);

test('a 10,000-message chat draws and reads no more than a short one, until it is sent', async ({ house, page }) => {
  test.slow();
  await page.addInitScript(() => {
    const { getAll } = IDBObjectStore.prototype;
    window.rowsRead = 0;
    IDBObjectStore.prototype.getAll = function (...range) {
      const request = getAll.apply(this, range);
      request.addEventListener('success', () => (window.rowsRead += request.result.length));
      return request;
    };
  });
  await house.moveIn({}, 10_000);
  await expect(page.getByText('ENDOFHISTORY')).toBeInViewport();
  await house.composer.pressSequentially('typing');
  expect(await page.evaluate(() => window.rowsRead)).toBeLessThan(100);
  expect(await page.locator('*').count()).toBeLessThan(1500);
  await house.talk('all of it');
  expect(house.lastSent()).toHaveLength(10_001);
});

test('scrolling through old messages never jumps, and draws only a stretch of them', async ({ house, page }) => {
  await house.moveIn({}, numbered(130));
  const first = page.getByText('line 0.');
  for (let step = 0; step < 60 && !(await first.isVisible()); step++) expect(await scrollBy(house, -500)).toBeLessThanOrEqual(1);
  await expect(first).toBeVisible();
  expect(await house.messages.count()).toBeLessThanOrEqual(48);
  const last = page.getByText('line 129.');
  for (let step = 0; step < 60 && !(await last.isVisible()); step++) expect(await scrollBy(house, 500)).toBeLessThanOrEqual(1);
  await expect(last).toBeVisible();
  await scrollBy(house, -3000);
  await house.part('to-end').click();
  await expect(last).toBeInViewport();
});

test('the view follows a reply only while the reader is at the bottom', async ({ house, mock }) => {
  await house.moveIn({}, numbered(12));
  const held = mock.hold();
  await house.send('go on');
  const reply = (await held).text(`${'more\n\n'.repeat(30)}first`);
  await expect(house.part('incoming').getByText('first')).toBeInViewport();
  await scrollBy(house, -300);
  const top = await house.part('thread').evaluate((frame) => frame.scrollTop);
  reply.text(`\n\n${'more\n\n'.repeat(30)}second`);
  await expect(house.part('incoming')).toContainText('second');
  reply.finish();
  await house.idle();
  expect(await house.part('thread').evaluate((frame) => frame.scrollTop)).toBe(top);
  await house.talk('back down');
  await expect.poll(() => fromBottom(house)).toBeLessThan(2);
});

test('night and day are one layout, and text size moves the words but not the Latin', async ({ house, page, mock }) => {
  await house.moveIn();
  mock.next((reply) => reply.text('<think>hm</think>Hello').finish());
  await house.talk('hello');
  await house.part('thinking').getByRole('button').click();
  const boxes = () => page.locator('main *').evaluateAll((all) => all.filter((element) => !element.closest('svg')).map((element) => JSON.stringify(element.getBoundingClientRect())).slice(8));
  const byNight = await boxes();
  await house.part('theme').click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'day');
  expect(await boxes()).toEqual(byNight);

  const sizes = () => Promise.all(['Hello', 'hm', 'COGITATIO'].map((text) => house.messages.getByText(text, { exact: true }).evaluate((element) => parseFloat(getComputedStyle(element).fontSize))));
  const usual = await sizes();
  await house.part('more').click();
  await house.button('Largest').click();
  await expect.poll(async () => (await sizes()).map((size, index) => Number((size / usual[index]).toFixed(2)))).toEqual([1.32, 1.32, 1]);
});

test('portraits stand beside the bubbles, the companion’s left and the person’s right', async ({ house, page }) => {
  await house.moveIn();
  await house.talk('hello');
  await expect(house.messages.locator('[data-mark]')).toHaveCount(0);
  await house.part('more').click();
  await page.getByRole('switch', { name: 'Portraits' }).click();
  await page.keyboard.press('Escape');
  await expect(house.part('more')).toBeFocused();
  const [rose, fox] = await Promise.all(['rose', 'fox'].map((mark) => house.messages.locator(`[data-mark=${mark}]`).boundingBox()));
  expect([fox.x < 500, rose.x > 500]).toEqual([true, true]);
});

test('a background is one of eight scenes or the person’s own, whole over its blur or cropped', async ({ house, page }) => {
  await house.open('/chat');
  await house.part('more').click();
  await house.button('Background').click();
  await expect(page.getByRole('dialog', { name: 'Background' }).locator('img[src^="/art/scenes/"]')).toHaveCount(8);
  await house.button('Bamboo').click();
  await expect(house.part('background').locator('img')).toHaveCount(2);
  await house.button('Cropped').click();
  await expect(house.part('background').locator('img')).toHaveCSS('object-fit', 'cover');
  await house.button('Background').click();
  await house.part('picture-file').setInputFiles(await house.picture(300, 200));
  await expect(house.part('background').locator('img')).toHaveAttribute('src', /^blob:/);
  await house.button('Remove it').click();
  await expect(house.part('background')).toHaveCount(0);
});

test('with reduced motion nothing moves', async ({ house, page, mock }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await house.moveIn();
  mock.next(() => {});
  await house.send('hello');
  await expect(page.getByRole('img', { name: 'A reply is on its way' })).toBeVisible();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});
