// Sync and backups on loopback, through the browser and the command line.
import { spawnSync } from 'node:child_process';
import { randomBytes, createHash } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { generateHistory, toSillyTavernRows } from '../support/history.mjs';
import { House } from '../support/house.mjs';
import { startMockModel } from '../support/mock-model.mjs';
import { ownerOf } from '../support/owner-client.mjs';
import { BINARIES, PASSWORD, startBinary } from '../support/servers.mjs';
import { withBrowser } from './browser.mjs';
import { median, printTable } from './table.mjs';

const PHOTO_BYTES = 400_000;
const PATIENT = { timeout: 600_000 };

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Its time in seconds and its peak memory in MB. */
export function measureCommand(data, options, input) {
  const { stderr, stdout, status } = spawnSync('/usr/bin/time', ['-f', '%e %M', BINARIES.release, ...options, '--data', data], { encoding: 'utf8', env: {}, input, maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(stderr);
  const [elapsed, peak] = stderr.trim().split(' ').map(Number);
  return { elapsed, peak: peak / 1000, stdout };
}

/** A server that holds one conversation for each 50,000 messages. */
export async function serverWith(messages, history = generateHistory) {
  const server = await startBinary('release', { KIMI_OWNER_PASSWORD: PASSWORD });
  const files = Array.from({ length: Math.ceil(messages / 50_000) }, (_, index) => {
    const file = join(server.folder, `chat-${index}.jsonl`);
    const rows = toSillyTavernRows(history(Math.min(messages, 50_000), index + 1));
    writeFileSync(file, rows.map((row) => JSON.stringify({ ...row, ...(row.chat_metadata && { chat_metadata: { integrity: `chat-${index}` } }) })).join('\n'));
    return file;
  });
  return Object.assign(server, { importSeconds: files.reduce((sum, file) => sum + measureCommand(server.data, ['import', file]).elapsed, 0) });
}

async function addPhotos(server, count) {
  const { call } = await ownerOf(server);
  for (let position = 0, change = ''; position < count; position++) {
    const [bytes, id] = [randomBytes(PHOTO_BYTES), (position + 1).toString(16).padStart(24, '0')];
    const fields = { picture: { source: createHash('sha256').update(bytes).digest('hex') } };
    await call('sync/append', { runs: [{ after: { replica: 'camera', position, change }, changes: [{ id, collection: 'hangings', record: id, fields }] }] });
    await call('sync/put-blob', { data: bytes.toString('base64') });
    change = id;
  }
}

export const inBrowser = (server, mock, work) => withBrowser(async (context) => work(new House(await context.newPage(), mock, server.url)));

/** The largest resident memory of a page's process while `work` runs, less what it began with, in MB. */
export async function growthDuring({ page }, work) {
  const session = await page.context().browser().newBrowserCDPSession();
  const pids = (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const resident = () => pids.reduce((sum, pid) => sum + Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000, 0);
  const samples = [resident()];
  const timer = setInterval(() => samples.push(resident()), 100);
  await work().finally(() => clearInterval(timer));
  return Math.max(...samples) - samples[0];
}

/** Resolves to a function that gives the longest time, in ms, for which the page has not answered since. */
export async function watchPauses(page) {
  await page.evaluate(() => {
    let last = performance.now();
    window.longest = 0;
    setInterval(() => ([window.longest, last] = [Math.max(window.longest, performance.now() - last), performance.now()]));
  });
  return () => page.evaluate(() => window.longest);
}

/** What one more message costs on the wire, and how long it takes to reach the server and be announced. */
async function oneMore(house, server) {
  const { call } = await ownerOf(server);
  await house.open('/chat');
  await house.synced();
  const [times, sizes] = [[], []];
  house.page.on('requestfinished', (request) => request.url().includes('/api/sync') && sizes.push(request.sizes()));
  for (let index = 0; index < 7; index++) {
    const reply = house.mock.hold();
    const { heads } = await (await call('sync/state', { known: '' })).json();
    const known = createHash('sha256').update(heads.map(({ replica, change }) => replica + change).join('')).digest('hex').slice(0, 16);
    const announced = call('sync/state', { known }).then(() => Date.now());
    await house.composer.fill('The train was late again, so I finished the chapter on the platform.');
    const sentAt = await house.part('send').evaluate((button) => (button.click(), Date.now()));
    times.push((await announced) - sentAt);
    (await reply).text('Then the delay was a gift, of a kind.').finish();
    await house.idle();
    await sleep(300);
  }
  const bytes = (await Promise.all(sizes)).flatMap(Object.values).reduce((sum, size) => sum + size, 0);
  return [median(times), bytes / 14 / 1000];
}

export async function benchKeeping() {
  const [mock, syncRows, commandRows, browserRows] = [await startMockModel(0), [], [], []];
  for (const messages of [100, 50_000]) {
    const server = await serverWith(messages);
    await inBrowser(server, mock, async (house) => {
      await house.moveIn({ more: { 'Context budget': '4000' } });
      await house.signIn();
      let usable;
      const whole = await seconds(async () => {
        await house.button('My server too').click();
        usable = await seconds(() => house.link('Go and talk').click().then(() => house.composer.fill('hello')));
        await house.part('sync-status').getByText('Synced').waitFor(PATIENT);
      });
      syncRows.push([messages, usable, whole, ...(await oneMore(house, server))]);
    });
    await server.close();
  }
  printTable('Sync', ['messages', 'new device usable, s', 'holds all, s', 'one more: ms to the server', 'kB'], syncRows);

  for (const scale of [1, 10]) {
    const server = await serverWith(50_000 * scale);
    await addPhotos(server, 500 * scale);
    const file = join(server.folder, 'backup.zip');
    const [saved, restored] = [measureCommand(server.data, ['export', '--out', file]), measureCommand(join(server.folder, 'restored'), ['import', file])];
    commandRows.push([50_000 * scale, 500 * scale, statSync(file).size / 1e6, server.importSeconds, saved.elapsed, saved.peak, restored.elapsed, restored.peak]);
    await inBrowser(server, mock, async (house) => {
      await house.open('/backstage/ops');
      // The offline copy is fetched once, whatever the page then does.
      await house.page.evaluate(() => navigator.serviceWorker.ready);
      const restore = async () => {
        await house.part('import-file').setInputFiles(file);
        await house.part('import-confirm').click(PATIENT);
        await house.part('import-report').waitFor(PATIENT);
      };
      for (const [name, work] of [['restore', restore], ['backup', () => house.download('Save a backup')]]) {
        let elapsed;
        const growth = await growthDuring(house, async () => (elapsed = await seconds(work)));
        browserRows.push([name, statSync(file).size / 1e6, elapsed, growth]);
      }
    });
    await server.close();
  }
  printTable('Backups from the command line', ['messages', 'photos', 'file MB', 'chat import s', 'backup s', 'peak MB', 'restore s', 'peak MB'], commandRows);
  printTable('Backups in the browser', ['', 'file MB', 's', 'the page grew by, MB'], browserRows);
  mock.close();
}
