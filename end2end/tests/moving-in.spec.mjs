import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatGptExport } from '../support/history.mjs';
import { startPostgres } from '../support/postgres.mjs';
import { expect, test } from '../support/owner.mjs';

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)) });

async function bring(house, ...files) {
  await house.part('import-file').setInputFiles(files);
  await house.part('import-confirm').click({ timeout: 100_000 });
  await expect(house.part('import-report')).toBeVisible({ timeout: 100_000 });
}

test('an export is recallable at once at no cost, and the importer loads only when used', async ({ serve, house, page, mock }) => {
  await serve();
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await house.moveIn();
  await house.open('/backstage/ops');
  expect(fetched.join()).not.toContain('importers');
  const chat = { uuid: 'c', name: 'Pets', chat_messages: [{ uuid: 'm', sender: 'human', text: 'My ferret is called Biscuit.', created_at: '2024-10-18T05:30:20Z' }] };
  await bring(house, file('conversations.json', [{ title: 'Folder' }, chat]));
  await expect(house.part('import-report')).toContainText(/Messages\s1 · Conversations\s1.*Item 1, “Folder”/s);
  await house.button('Undo').click();
  await expect(page.getByText('The import is undone.')).toBeVisible();
  expect(await house.stored('log')).not.toContain('Biscuit');

  await bring(house, file('conversations.json', [chat]));
  await house.link('Open it').click();
  await house.newWindow();
  expect([mock.requests.length, fetched.join().includes('importers')]).toEqual([0, true]);
  await house.talk('What is my ferret called?');
  expect(house.lastRecalled()).toContain('18 October 2024, They: My ferret is called Biscuit.');
});

test('a 50 MB ZIP can be cancelled, leaving nothing, and imported', async ({ serve, house, page }) => {
  test.slow();
  const { folder } = await serve();
  writeFileSync(join(folder, 'conversations-000.json'), JSON.stringify(chatGptExport(200, 20)));
  writeFileSync(join(folder, 'chat.html'), Buffer.alloc(50 << 20));
  execFileSync('zip', ['-q0', 'export.zip', 'conversations-000.json', 'chat.html'], { cwd: folder });
  await house.open('/backstage/ops');
  await house.part('import-file').setInputFiles(join(folder, 'export.zip'));
  await house.part('import-confirm').click();
  await page.waitForFunction(() => document.querySelector('progress')?.value > 200);
  await house.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden({ timeout: 60_000 });
  expect(await house.stored('log')).not.toContain('"text"');
  await bring(house, join(folder, 'export.zip'));
  await expect(house.part('import-report')).toContainText('Messages 4000 · Conversations 200');
});

test('a card takes over with its greeting and lore, goes out as a PNG, and the one before comes back', async ({ serve, house, page, mock, anotherDevice }) => {
  await serve();
  await house.moveIn();
  await house.open('/backstage/character');
  await house.part('persona').fill('You are the old friend.');
  await expect.poll(() => house.stored('records')).toContain('old friend');
  const entries = [{ keys: ['art'], content: 'ARTLORE' }, { keys: ['灯塔'], content: '{{char}} keeps the light.' }, { keys: [], constant: true, content: 'ALWAYS' }];
  await bring(house, file('Mira.json', { spec: 'chara_card_v2', data: { name: '', description: '{{char}} is a keeper.', first_mes: 'Hi', alternate_greetings: ['Ahoy'], post_history_instructions: 'Be brief.', character_book: { entries } } }));
  const card = await house.download('Export as a card');
  await house.button('Begin with their greeting').click();
  await expect(house.part('candidates')).toHaveText('1/2');
  await house.talk('let’s start');
  await house.talk('我们去灯塔吧');
  expect([house.lastRecalled().includes('Mira keeps the light.'), JSON.stringify(mock.requests).includes('ARTLORE')]).toEqual([true, false]);
  expect(mock.requests[1].messages[0].content).toMatch(/Mira is a keeper[^]*ALWAYS/);
  expect(mock.requests[1].messages.at(-1).content).toContain('Be brief.');

  await house.open('/room/memory-review');
  await house.part('lore').filter({ hasText: 'ARTLORE' }).getByRole('button').click();
  await house.fill({ 'Keys, one to a line': 'start' });
  await house.button('Done').click();
  await expect.poll(() => house.stored('records')).toContain('["start"]');
  await house.open('/chat');
  await house.talk('start again');
  expect(house.lastRecalled()).toContain('ARTLORE');
  await house.open('/backstage/character');
  await house.button('Switch to them').click();
  await expect(house.part('prompt-preview')).toContainText('You are the old friend.');
  await page.goto(`${house.origin}/chat`);
  await house.ready();
  await house.talk('灯塔');
  expect(JSON.stringify(mock.requests.at(-1))).not.toMatch(/keeps the light|ALWAYS/);

  const friend = await anotherDevice();
  await friend.open('/backstage/ops');
  await bring(friend, card);
  await expect(friend.part('import-report')).toContainText('Lore 3 · Characters 1');
});

test('each room takes its own files, and a statement’s doubts are asked', async ({ serve, house, page }) => {
  await serve();
  await page.clock.setSystemTime(new Date('2027-03-10T12:00:00Z'));
  await house.open('/room/calendar');
  await bring(house, file('a.ics', 'BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Call\nDTSTART;TZID=Eastern Standard Time:20270303T090000\nRRULE:FREQ=WEEKLY\nEND:VEVENT\nEND:VCALENDAR'));
  await expect(house.part('entry')).toContainText('14:00Call');
  await page.locator('[data-day="2027-03-17"]').click();
  await expect(house.part('entry')).toContainText('13:00Call');

  await house.link('Finance').click();
  await expect(house.button('Add a transaction')).toBeVisible();
  await house.part('import-file').setInputFiles(file('bank.csv', '02/03/2027,-4.50,Tea\n04/03/2027,-2.00,Bun'));
  await house.button('Go on').click();
  await house.button('Day first').click();
  await page.getByLabel('Currency').fill('gbp');
  await house.button('Go on').click();
  await expect(house.part('import-preview')).toContainText('Spent: 6.50 GBP');
  await house.part('import-confirm').click();
  await expect(house.part('transaction')).toHaveText(['4Bun2.00 GBP', '2Tea4.50 GBP']);

  await house.open('/room/study');
  await bring(house, file('雨夜.txt', '第一章 雨\n灯还亮着。'));
  await house.part('spine').click();
  await expect(house.part('running')).toHaveText('雨夜 · 第一章 雨');
});

test('the command line refuses a bad file among good ones, and names the option that settles a doubt', async ({ serve }) => {
  const server = await serve();
  const write = (name, text) => (writeFileSync(join(server.folder, name), text), join(server.folder, name));
  const [book, bank] = [write('book.txt', 'Once.'), write('bank.csv', 'Date,Amount\n02/03/2027,-4.50')];
  expect(server.run('import', book, bank)).toMatchObject({ status: 1, stderr: expect.stringMatching(/bank\.csv: The date 02\/03\/2027.*--dates day-first/) });
  expect(JSON.parse(server.run('import', '--json', '--dates', 'month-first', '--currency', 'usd', book, bank).stdout).imported).toEqual({ books: 1, transactions: 1 });
  expect((await server.exported()).transactions).toMatchObject([{ day: '2027-02-03', amount: 450, currency: 'USD' }]);
});

test('the original’s table is read from its PostgreSQL, once', async ({ release }) => {
  const postgres = await startPostgres();
  postgres.psql(`CREATE TABLE store_rows (collection text, id text, data jsonb, created_at timestamptz);
    INSERT INTO store_rows VALUES ('memo', 'a', '{"title": "Stamps", "body": "Buy six"}', '2026-05-01T10:00Z'), ('keepsake', 'b', '{"title": "Harbour"}', '2026-05-02T10:00Z')`);
  const imported = () => JSON.parse(release.run('import', postgres.url, '--json').stdout).imported;
  expect([imported(), imported()]).toEqual([{ keepsakes: 1, slips: 1 }, { keepsakes: 0, slips: 0 }]);
  await postgres.close();
});
