import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateHistory, toSillyTavernRows } from '../support/history.mjs';
import { expect, test } from '../support/owner.mjs';

const unzipped = (file) => execFileSync('unzip', ['-p', file], { encoding: 'latin1' });

test('a backup restores everything but keys into another browser, once, and can be undone', async ({ serve, house, page, anotherDevice }) => {
  await serve();
  await house.moveIn(undefined, 30);
  await house.part('attach').setInputFiles(await house.picture(640, 480));
  await expect(house.part('attachment')).toBeVisible();
  await house.talk('with a picture');
  await house.signIn();
  await house.open('/room');
  await page.getByText('Save a backup?').click();
  await expect(house.part('last-backup')).toContainText('No backup');
  const file = await house.download('Save a backup');
  await expect(house.part('last-backup')).toContainText('Last backup:');
  const { value: session } = (await page.context().cookies()).find(({ name }) => name === 'kimi_session');
  expect(unzipped(file)).toMatch(new RegExp(`^(?![^]*(test-key|${session}))[^]*with a picture`));
  const records = readFileSync(await house.download('Export as JSON'), 'utf8');

  const friend = await anotherDevice();
  await friend.moveIn({ models: 'quick\nmine' });
  await friend.talk('my own words');
  await friend.chooseBackup(file);
  await expect(friend.part('import-preview')).toContainText(/New here: Messages\s32 · Models\s1 · Conversations\s1\..*Pictures: 1\. API keys: 0/);
  await friend.part('import-confirm').click();
  await friend.button('Undo').click();
  await friend.page.getByText('Undone.').waitFor();
  await friend.open('/chat/history');
  await expect(friend.part('history-entry')).toHaveCount(1);
  await friend.restore(file);
  const log = await friend.stored('log');
  await friend.restore(file);
  expect(await friend.stored('log')).toBe(log);
  const merged = JSON.parse(readFileSync(await friend.download('Export as JSON'), 'utf8'));
  for (const name of ['messages', 'threads']) expect(merged[name]).toEqual(expect.arrayContaining(JSON.parse(records)[name]));
  await friend.open('/chat/history');
  await friend.part('history-entry').getByText('Old friend').click();
  await expect(friend.messages.locator('img')).toHaveAttribute('src', /^blob:/);

  await page.getByRole('switch', { name: 'Put my API keys in it' }).click();
  await friend.restore(await house.download('Save a backup'));
  expect((await friend.stored('local')).match(/test-key/g)).toHaveLength(2);
  expect(unzipped(await house.download('Export for Obsidian'))).toMatch(/# Old friend[^]*!\[\]\(\.\.\/pictures\/\w+\.jpg\)[^]*JFIF/);
});

test('a damaged or newer backup is refused before anything is touched', async ({ house }) => {
  await house.moveIn(undefined, 600);
  await house.open('/backstage/ops');
  const file = await house.download('Save a backup');
  const [whole, before] = [readFileSync(file), await house.stored('log')];
  const flipped = Buffer.from(whole);
  flipped[whole.length - 2000] ^= 1;
  for (const damaged of [flipped, whole.subarray(0, -40)]) {
    await house.chooseImport(damaged, 'backup.zip');
    await expect(house.alert).toContainText('damaged or incomplete');
  }
  writeFileSync(file, whole);
  writeFileSync(test.info().outputPath('manifest.json'), '{"format":"kimi-room-backup","version":999}');
  execFileSync('zip', ['-j', file, test.info().outputPath('manifest.json')]);
  await house.chooseBackup(file);
  await expect(house.alert).toContainText('made by a newer version');
  expect(await house.stored('log')).toBe(before);
});

test('the command line imports and exports beside a running server, which keeps a week of snapshots', async ({ serve, house, expectedErrors }) => {
  expectedErrors.push(/api\/sync/);
  const server = await serve();
  await house.signInAndSync();
  await house.open('/chat');
  const [chat, backup, vault] = ['chat.jsonl', 'backup.zip', 'vault'].map((name) => join(server.folder, name));
  writeFileSync(chat, toSillyTavernRows(generateHistory(14)).map((row) => JSON.stringify(row)).join('\n'));
  const imported = (target, ...options) => JSON.parse(target.run('import', '--json', ...options).stdout).imported;
  expect([imported(server, chat, '--dry-run'), imported(server, chat), imported(server, chat)]).toEqual([14, 14, 0].map((messages) => ({ messages, threads: Math.sign(messages) })));
  await expect(house.messages.last()).toContainText('ENDOFHISTORY');
  // The page tells the server its time zone after its first exchange.
  await expect.poll(async () => (await server.exported()).locale).toHaveLength(1);

  expect([server.run('export', '--out', backup).status, server.run('export', '--out', vault, '--format', 'markdown').status]).toEqual([0, 0]);
  expect(readFileSync(join(vault, 'conversations/chat.md'), 'utf8')).toContain('ENDOFHISTORY');
  expect(server.run('export', '--out', vault, '--format', 'markdown')).toMatchObject({ status: 1, stderr: expect.stringContaining('not empty') });

  const second = await serve();
  expect(imported(second, backup)).toMatchObject({ messages: 14, threads: 1 });
  expect(await second.exported()).toEqual(await server.exported());

  await second.stop();
  const snapshots = join(second.data, 'snapshots');
  mkdirSync(snapshots, { recursive: true });
  for (const name of readdirSync(snapshots)) rmSync(join(snapshots, name));
  for (let day = 1; day <= 9; day++) writeFileSync(join(snapshots, `2020-01-0${day}.zip`), '');
  await second.again();
  await expect.poll(() => readdirSync(snapshots).sort()[0]).toBe('2020-01-04.zip');
  expect(imported(await serve(), join(snapshots, readdirSync(snapshots).sort().at(-1)))).toMatchObject({ messages: 14 });
});
