// Writes a .br and a .gz beside each text or wasm file of a built site.
//   node precompress.mjs FOLDER
// cargo-leptos can do this too, but it also spends minutes on fonts that are compressed already.
import { readFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';

const folder = process.argv[2];
const names = (await readdir(folder, { recursive: true })).filter((name) => /\.(wasm|js|css|svg|webmanifest)$/.test(name));
await Promise.all(
  names.map(async (name) => {
    const file = join(folder, name);
    const bytes = await readFile(file);
    await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes));
    await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
  }),
);
