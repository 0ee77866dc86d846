// Opening each room with a month of data and with ten years of it, in CPU time of the page's thread.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mulberry32, proseWriter } from '../support/history.mjs';
import { ownerOf } from '../support/owner-client.mjs';
import { PASSWORD, startBinary } from '../support/servers.mjs';
import { Tab } from './browser.mjs';
import { inBrowser, measureCommand } from './keeping.mjs';
import { median, printTable } from './table.mjs';

const DAY = 86_400_000;
/** So that the month on screen is a full one, whatever the date. */
const MONTHS_END = Date.UTC(new Date().getUTCFullYear(), new Date().getUTCMonth() + 1) - 1;
const SCREENS = ['keepsakes', 'study', 'study/reading', 'calendar', 'wellbeing', 'calendar/finance', 'disc', 'atlas', 'heartbeat', 'memory-review', 'ephemera'].map((room) => `/room/${room}`).concat('/playlist');
const orderAt = (at) => (BigInt(at) ^ (1n << 63n)).toString(16);

/** The records of `days` days, at the rate of 5,000 photos, 50,000 transactions and 10,000 events in ten years. */
function household(days, jpeg) {
  const [random, say, records, blobs] = [mulberry32(days), proseWriter(days), [], []];
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const photo = () => {
    blobs.push(Buffer.concat([jpeg, Buffer.from(String(blobs.length))]));
    const picture = { source: createHash('sha256').update(blobs.at(-1)).digest('hex'), width: 480, height: 360 };
    return { picture, thumbnail: picture };
  };
  const add = (collection, inTenYears, fields) => {
    for (let index = 0, count = Math.ceil((inTenYears * days) / 3650); index < count; index++) {
      const at = Math.floor(MONTHS_END - (index * days * DAY) / count);
      const day = new Date(at).toISOString().slice(0, 10);
      records.push({ collection, record: `r${records.length}`, fields: { at, day, order: `${day}/${orderAt(at)}`, title: say(20, 0), ...fields(day, at) } });
    }
  };
  add('keepsakes', 5000, () => ({ text: say(60, 0), note: say(80, 0), photo: photo() }));
  add('transactions', 50_000, () => ({ amount: Math.ceil(random() * 5000), currency: 'EUR', category: pick('Food', 'Rent', 'Books', 'Trains', 'Tea'), card: pick('Blue', 'Red') }));
  add('events', 9900, (day) => ({ time: '10:00', minutes: 60, order: `once/${day}` }));
  add('events', 100, () => ({ rule: 'FREQ=YEARLY', order: 'series/9999' }));
  add('nights', 3650, () => ({ bedtime: '23:00', minutes: 360 + Math.floor(random() * 150) }));
  add('songs', 1000, () => ({ tags: [pick('rain', 'piano', 'night')] }));
  add('journeys', 200, () => ({ text: say(800, 0), souvenir: say(12, 0) }));
  add('discs', 1000, (_, at) => ({ text: `A: ${say(200, 0)}\nB: ${say(200, 0)}`, order: orderAt(at) }));
  add('memories', 5000, (_, at) => ({ text: say(160, 0), review: 'pending', order: `pending/${orderAt(at)}` }));
  add('papers', 3650, () => ({ genre: 'wakepaper', parts: [['news', [[say(400, 0)]]]] }));
  return { records, blobs };
}

async function furnish(server, days, jpeg) {
  const [{ records, blobs }, { call }, say] = [household(days, jpeg), await ownerOf(server), proseWriter(3)];
  const changes = records.map((record, index) => ({ id: (index + 1).toString(16).padStart(24, '0'), ...record }));
  for (let position = 0; position < changes.length; position += 2000) {
    await call('sync/append', { runs: [{ after: { replica: 'years', position, change: changes[position - 1]?.id ?? '' }, changes: changes.slice(position, position + 2000) }] });
  }
  for (const bytes of blobs) await call('sync/put-blob', { data: bytes.toString('base64') });
  const books = Array.from({ length: Math.ceil((200 * days) / 3650) }, (_, index) => {
    const chapters = index === 0 && days > 31 ? 500 : 4;
    writeFileSync(join(server.folder, `Book ${index}.txt`), Array.from({ length: chapters }, (_none, chapter) => `Chapter ${chapter + 1}\n\n${say(10_000, 0)}\n\n`).join(''));
    return join(server.folder, `Book ${index}.txt`);
  });
  measureCommand(server.data, ['import', ...books]);
  return (await server.exported()).books.reduce((longest, book) => (book.length > longest.length ? book : longest)).id;
}

async function openings(days) {
  const server = await startBinary('release', { KIMI_OWNER_PASSWORD: PASSWORD });
  const times = await inBrowser(server, null, async (house) => {
    const book = await furnish(server, days, (await house.picture(480, 360, 'image/jpeg')).buffer);
    await house.signIn();
    await house.button('My server too').click();
    await house.part('sync-status').getByText('Synced').waitFor();
    await house.button('This browser only').click();
    await house.page.evaluate(() => navigator.serviceWorker.ready);
    const [tab, medians] = [await Tab.create(house.page.context(), {}), []];
    await house.page.close();
    for (const screen of SCREENS) {
      const open = async () => {
        await tab.page.goto(`${server.url}${screen}${screen.endsWith('reading') ? `?open=${book}` : ''}`, { waitUntil: 'commit' });
        await tab.page.evaluate(() => benchProbe.timeOf(() => document.documentElement.hasAttribute('data-ready')));
      };
      const samples = [];
      for (let sample = 0; sample < 5; sample++) {
        await tab.page.goto(`${server.url}/healthz`);
        await sleep(200);
        samples.push(await tab.cpuMsDuring(open));
      }
      medians.push(median(samples));
    }
    return medians;
  });
  await server.close();
  return times;
}

export async function benchRooms() {
  const [month, decade] = [await openings(31), await openings(3650)];
  printTable('Opening a room, CPU ms', ['', 'a month', 'ten years', 'ratio'], SCREENS.map((screen, index) => [screen, month[index], decade[index], decade[index] / month[index]]));
}
