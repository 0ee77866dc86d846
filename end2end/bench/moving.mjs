// Each importer from the command line, on a usual file and on one ten times its size, and a large export in the page.
import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { chatGptExport, proseWriter } from '../support/history.mjs';
import { startBinary } from '../support/servers.mjs';
import { growthDuring, inBrowser, measureCommand, seconds, watchPauses } from './keeping.mjs';
import { printTable } from './table.mjs';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const dayAfter = (days) => new Date(Date.UTC(2010, 0, 1 + days)).toISOString().slice(0, 10);

/** Written a piece at a time, as it may be larger than a string can be. */
function writeChatGpt(file, megabytes) {
  const out = openSync(file, 'w');
  for (let [size, seed] = [0, 1]; size < megabytes * 1e6; seed++) size += writeSync(out, (size ? ',' : '[') + JSON.stringify(chatGptExport(20, 40, seed)).slice(1, -1));
  writeSync(out, ']');
  closeSync(out);
}

const say = proseWriter(5);
const FILES = {
  'conversations.json': (file, scale) => writeChatGpt(file, 200 * scale),
  'calendar.ics': (file, scale) => writeFileSync(file, `BEGIN:VCALENDAR\r\n${times(5000 * scale, (index) => `BEGIN:VEVENT\r\nUID:${index}\r\nSUMMARY:Event ${index}\r\nDTSTART;TZID=Europe/Paris:${dayAfter(index % 6000).replaceAll('-', '')}T090000\r\nEND:VEVENT\r\n`)}END:VCALENDAR\r\n`),
  'bank.csv': (file, scale) => writeFileSync(file, `Date,Description,Amount,Currency\n${times(20_000 * scale, (index) => `${dayAfter(index % 6000)},Shop ${index},${index % 9 ? '-' : ''}${(index % 900) + 1}.25,EUR\n`)}`),
  'book.txt': (file, scale) => writeFileSync(file, times(100 * scale, (index) => `Chapter ${index + 1}\n\n${say(10_000, 0)}\n\n`)),
};

export async function benchMoving() {
  const [server, rows] = [await startBinary('release'), []];
  for (const [name, write] of Object.entries(FILES)) {
    for (const scale of [1, 10]) {
      const [file, data] = [join(server.folder, name), join(server.folder, 'imported')];
      write(file, scale);
      const { elapsed, peak } = measureCommand(data, ['import', file]);
      rows.push([name, statSync(file).size / 1e6, elapsed, peak]);
      [file, data].forEach((path) => rmSync(path, { recursive: true }));
    }
  }
  printTable('Importing from the command line', ['file', 'MB', 's', 'peak MB'], rows);

  const file = join(server.folder, 'conversations.json');
  writeChatGpt(file, 200);
  await inBrowser(server, null, async (house) => {
    await house.open('/backstage/ops');
    const [longestPause, row] = [await watchPauses(house.page), []];
    const growth = await growthDuring(house, async () => {
      row.push(await seconds(() => house.part('import-file').setInputFiles(file).then(() => house.part('import-confirm').waitFor())));
      row.push(await seconds(() => house.part('import-confirm').click().then(() => house.part('import-report').waitFor())));
    });
    printTable('A 200 MB ChatGPT export in the page', ['preview, s', 'import, s', 'longest pause, ms', 'the page grew by, MB'], [[...row, await longestPause(), growth]]);
  });
  await server.close();
}
