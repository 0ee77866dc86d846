import { expect, test } from '../support/test.mjs';

const PEOPLE = ['Nora', 'Ines', 'Theo', 'Wen', 'Omar'];

async function importNotes(house, count) {
  const note = (_, index) => `# Note ${index}\nWalked with ${PEOPLE[index % 5]} past the ${['harbour', 'orchard', 'bakery'][index % 3]}, number${index}.`;
  await house.open('/room/memory-review');
  await house.button('Import a text').click();
  await house.part('notes-file').setInputFiles({ name: 'notes.md', mimeType: 'text/markdown', buffer: Buffer.from(Array.from({ length: count }, note).join('\n\n')) });
  await expect(house.page.getByText(`Memories found: ${count}.`)).toBeVisible();
  await house.button('Import').click();
  await expect(house.page.getByRole('dialog')).toBeHidden({ timeout: 60_000 });
}

test('memories are imported, paged, searched, rated and reviewed in bulk', async ({ house, page }) => {
  await importNotes(house, 45);
  const memories = house.part('memory');
  await expect(memories).toHaveCount(20);
  await house.button('Show more').click();
  await expect(memories).toHaveCount(45);
  await importNotes(house, 45);
  await expect(page.getByText('New memories to review: 0')).toBeVisible();

  await page.getByRole('searchbox').fill('number37');
  await expect(memories).toHaveText([/Note 37/]);
  await house.button('Rate it 4').click();
  await page.getByRole('searchbox').fill('');
  await page.getByLabel('Only').selectOption('high');
  await expect(memories).toHaveText([/Note 37/]);
  await house.button('Delete').click();
  await house.button('Undo').click();
  await expect(memories).toHaveCount(1);

  await page.getByLabel('Only').selectOption('');
  await house.button('Select all').click();
  await house.button('Approve them').click();
  await expect(page.getByText('To review: 25')).toBeVisible();
  await house.open('/room');
  await expect(house.part('room-tile').filter({ hasText: 'Memory' })).toContainText('To review: 25');
});

test('a state stops being sent when it ends', async ({ house, page }) => {
  await house.moveIn();
  await house.open('/room/memory-review');
  await house.button('Add a state').click();
  await house.fill({ 'What is going on': 'A deadline' });
  await house.button('3 days').click();
  await house.button('Done').click();
  await expect(house.part('state')).toContainText('Until');
  await page.clock.setSystemTime(Date.now() + 4 * 86_400_000);
  await house.reload();
  await expect(house.part('state')).toContainText('Ended');
  await house.open('/chat');
  await house.talk('hello');
  expect(house.lastRecalled()).toBe('');
});

test('pulses are written by both, moved, played and deleted', async ({ house, page, mock }) => {
  await page.clock.setSystemTime(new Date('2027-03-20T12:00:00Z'));
  await house.moveIn();
  await house.talk('The magnolia opened today.');
  await house.open('/room/heartbeat');
  await expect(house.button('Play')).toBeDisabled();
  await house.button('Write a pulse').click();
  await house.button('Bright').click();
  await house.fill({ 'A few words': 'First coffee outside', Day: '2027-03-19' });
  await house.button('Done').click();
  await expect(house.part('pulse')).toContainText([/19.*Bright.*First coffee outside/]);

  mock.next((reply) => reply.text('warm | 7 | You noticed the magnolia.').finish());
  await house.button('Ask for theirs').click();
  await expect(house.part('pulse').first()).toContainText('Warm 7 · Kimi');
  expect(JSON.stringify(mock.requests.at(-1).messages)).toMatch(/You are Kimi.*The magnolia opened today/);
  mock.next((reply) => reply.text('I would rather not.').finish());
  await house.button('Ask for theirs').click();
  await expect(house.alert).toContainText('Nothing was written');
  await expect(house.part('note')).toHaveCount(2);

  await house.button('Play').click();
  await expect(house.button('Stop')).toBeVisible();
  await house.button('Stop').click();
  await house.part('pulse').last().click();
  await house.button('Delete').click();
  await expect(house.part('note')).toHaveCount(1);
  await house.button('The month before').click();
  await expect(house.part('note')).toHaveCount(0);
});

test('the sky has a star for each memory, large enough to tap, and a list', async ({ house, page }) => {
  await importNotes(house, 80);
  await house.open('/room/heartbeat');
  await house.button('The sky').click();
  await expect(house.part('star')).toHaveCount(80);
  expect((await house.part('star').last().boundingBox()).width).toBeGreaterThanOrEqual(44);
  await page.getByRole('switch', { name: 'As a list' }).click();
  await page.getByRole('button', { name: /^Note 7\b/ }).press('Enter');
  await house.button('Longing').click();
  await house.link('Open the memory').click();
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Longing' })).toHaveAttribute('aria-pressed', 'true');
});

test('the graph draws 2,000 real memories, turns, and opens a source', async ({ house, page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await importNotes(house, 2000);
  await house.open('/room/graph');
  await expect(house.part('graph-summary')).toContainText(/^20\d\d lights/);
  const drawing = () => house.part('graph').evaluate((canvas) => canvas.toDataURL());
  const changedBy = async (act) => {
    const before = await drawing();
    await act();
    await expect.poll(drawing, { timeout: 30_000 }).not.toBe(before);
  };
  await expect.poll(async () => (await drawing()).length, { timeout: 30_000 }).toBeGreaterThan(30_000);
  for (const name of ['Ink', 'Silk', 'Zoom in']) await changedBy(() => house.button(name).click());
  await changedBy(() => house.part('graph').dragTo(house.part('graph'), { targetPosition: { x: 180, y: 320 } }));

  await house.button('Nora').click();
  await expect(house.part('node')).toContainText('A person or a place · links: 400');
  await page.getByRole('searchbox').fill('Note 1234');
  await house.button('Note 1234').click();
  await house.link('Open the memory').click();
  await expect(page.getByLabel('What to remember')).toHaveValue(/number1234/);
});
