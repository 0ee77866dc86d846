// Cuts from each Latin face the letters and marks of plain English, which halves what a first page fetches.
//   node subset-fonts.mjs NODE_MODULES FOLDER
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [packages, folder] = process.argv.slice(2);
/** @type {(font: Buffer, text: string, options: object) => Promise<Buffer>} */
const subsetFont = createRequire(join(packages, '.'))('subset-font');
/** As in `style/fonts.css`. */
const RANGES = [[0x20, 0x7e], [0xa0, 0xa0], [0xb7, 0xb7], [0xd7, 0xd7], [0x2000, 0x203a], [0x2212, 0x2212]];
const text = RANGES.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index))).join('');

for (const face of ['500-normal', '500-italic']) {
  const [whole, part] = ['latin', 'basic'].map((name) => join(folder, `cormorant-garamond-${name}-${face}.woff2`));
  const isFresh = existsSync(part) && [whole, new URL(import.meta.url)].every((source) => statSync(source).mtimeMs <= statSync(part).mtimeMs);
  if (!isFresh) writeFileSync(part, await subsetFont(readFileSync(whole), text, { targetFormat: 'woff2', keepFeatures: ['kern', 'liga', 'calt', 'lnum', 'tnum'] }));
}
