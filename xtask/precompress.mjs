// Replaces each text or wasm file of a built site with a .br and a .gz, and lists the SHA-256 of what it replaced.
//   node precompress.mjs FOLDER
// cargo-leptos can compress too, but it also spends minutes on fonts that are compressed already.
import { createHash } from 'node:crypto';
import { readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';

const folder = process.argv[2];
const names = (await readdir(folder, { recursive: true })).filter((name) => /\.(wasm|js|css|svg|webmanifest)$/.test(name));
const hashes = await Promise.all(
  names.sort().map(async (name) => {
    const file = join(folder, name);
    const bytes = await readFile(file);
    await writeFile(`${file}.br`, await promisify(brotliCompress)(bytes));
    await writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 }));
    await rm(file);
    return [`/${name}`, [...createHash('sha256').update(bytes).digest()]];
  }),
);
await writeFile(join(folder, '.compressed.json'), JSON.stringify(Object.fromEntries(hashes)));
