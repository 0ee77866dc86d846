import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { overStdio } from '../support/mcp.mjs';
import { expect, test } from '../support/owner.mjs';
import { inProject } from '../support/servers.mjs';

const PAPERS = JSON.parse(readFileSync(inProject('end2end/fixtures/papers.json'), 'utf8'));
const CHOICES = new Set(['genre', 'level', 'sky', 'grade', 'duty', 'company']);

test('today’s paper is asked for, mended, filed, printed and saved as a picture', async ({ house, page, mock }) => {
  await page.clock.setSystemTime(new Date('2027-03-29T09:00:00Z'));
  await house.moveIn();
  await house.talk('The lemon tree flowered.');
  await house.open('/room/ephemera');
  const paper = { genre: 'telegram', title: 'Blossom 花', phrases: ['Lemon tree <b>in</b> flower', 'Come at once'] };
  for (const answer of [{ ...paper, phrases: [] }, paper]) mock.next((reply) => reply.text(JSON.stringify(answer)).finish());
  await house.button('Ask for today’s paper').click();
  await expect(house.part('paper')).toContainText(/Telegram.*Monday 29 March 2027.*Lemon tree <b>in<\/b> flower/);
  expect(JSON.stringify(mock.requests.at(-1).messages)).toMatch(/You are Kimi.*The lemon tree flowered.*phrases\\" is missing/);
  await expect(house.button('Ask for today’s paper')).toBeHidden();

  const picture = readFileSync(await house.download('Save as a picture'));
  const inked = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    return data.filter((red, index) => index % 4 === 0 && red < 60 && data[index + 3] === 255).length / (data.length / 4);
  }, [...picture]);
  expect(inked > 0.02 && inked < 0.5, `${inked} of it is ink`).toBe(true);
  await page.emulateMedia({ media: 'print' });
  await expect(house.part('paper')).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });

  await house.open('/room/ephemera?d=2027-03-28');
  await expect(page.getByText('No paper was printed that day.')).toBeVisible();
  await house.part('file').click();
  await house.button('Delete').click();
  await expect(house.part('paper')).toBeHidden();
  await house.button('Undo').click();
  await expect(house.part('file')).toHaveCount(1);
  await house.open('/room/ephemera?d=2027-03-29');
  await expect(house.part('paper')).toContainText('Blossom 花');
});

const reworded = (value, text, key) => {
  if (CHOICES.has(key)) return value;
  if (typeof value === 'string') return text;
  return Array.isArray(value) ? value.map((item) => reworded(item, text)) : Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, reworded(inner, text, name)]));
};

/** How many lines leave the sheet. */
const misprints = (paper) => {
  const [sheet, walker, lines] = [paper.getBoundingClientRect(), document.createTreeWalker(paper, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    lines.push(...[...range.getClientRects()].filter((box) => box.width > 0));
  }
  return lines.filter((box) => box.left < sheet.left || box.right > sheet.right + 1 || box.top < sheet.top || box.bottom > sheet.bottom + 1).length;
};

for (const [language, locale, short, long] of [['en', 'en-GB', 'A', 'Long words, '.repeat(3) + 'w'.repeat(44)], ['zh-Hans', 'zh-CN', '短', '很长的一句话，'.repeat(11)]]) {
  test.describe(language, () => {
    test.use({ locale, viewport: { width: 390, height: 844 }, reducedMotion: 'reduce' });

    test('all 21 sheets hold short, natural and long text', async ({ serve, house, page }) => {
      test.slow();
      const server = await serve();
      await house.signIn();
      await house.button(language === 'en' ? 'My server too' : '同步到服务器').click();
      await expect(house.part('sync-status')).toHaveText(/Synced|已同步/);
      await house.open('/room/ephemera');
      await expect.poll(async () => (await server.exported()).locale?.length).toBe(1);
      const client = await overStdio(server);
      for (const sample of PAPERS[language]) {
        for (const { genre, title, closing, ...parts } of [reworded(sample, short), reworded(sample, long), sample]) {
          await client.use('write_paper', { genre, title, closing, parts });
          await expect(page.locator(`.paper[data-genre="${genre}"][lang="${language}"] h2`)).toHaveText(title);
          expect(await house.part('paper').evaluate(misprints), `${genre}: ${title}`).toBe(0);
        }
        expect((await new AxeBuilder({ page }).include('.paper').analyze()).violations.map(({ id }) => `${sample.genre}: ${id}`)).toEqual([]);
      }
      await client.close();
    });
  });
}
