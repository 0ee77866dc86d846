// Puts the small chunks that rooms share into one file, as each request costs a page more than its code does.
//   node pack-chunks.mjs FOLDER
// The pack is a wasm module with a custom section to a chunk, so it is preloaded and cached as any chunk is.
import assert from 'node:assert';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { findBuilt, inPkg, sized } from './wasm-files.mjs';

const LARGEST = 32 << 10;
const WASM_HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

const section = (/** @type {string} */ name) => [Buffer.of(0), sized(Buffer.concat([sized(Buffer.from(name.split('.')[0])), readFileSync(inPkg(`${name}.wasm`))]))];

const [manifestFile, loaderFile] = [findBuilt(/^__wasm_split_manifest\..*json$/), findBuilt(/^__wasm_split\..*js$/)];
/** @type {Record<string, string[]>} */
const manifest = JSON.parse(readFileSync(manifestFile, 'utf8'));
// `later` takes in the first pages, which must not wait for the pack.
const isPacked = (/** @type {string} */ name) => name.startsWith('chunk_') && !manifest.later.includes(name) && statSync(inPkg(`${name}.wasm`)).size < LARGEST;
const names = [...new Set(Object.values(manifest).flat())].filter(isPacked).sort();
const bytes = Buffer.concat([Buffer.from(WASM_HEADER), ...names.flatMap(section)]);
const pack = `pack.${createHash('sha256').update(bytes).digest('hex').slice(0, 20)}`;

// Every page parses the loader, and half of it is a comment to each chunk.
let loader = readFileSync(loaderFile, 'utf8').replace(/^\/\*.*\*\/\n/gm, '');
for (const name of names) {
  const fetching = new RegExp(`\\(\\) => \\{\\s*const src = fetch\\(new URL\\("\\./${name}\\.wasm"[^}]*\\}`);
  assert(fetching.test(loader), `the splitter's loader does not fetch ${name} as expected`);
  loader = loader.replace(fetching, `fromPack("${name.split('.')[0]}")`);
}
writeFileSync(loaderFile, `${loader}
let pack;
function fromPack(name) {
  return () => {
    const loading = (pack ??= WebAssembly.compileStreaming(fetch(new URL("./${pack}.wasm", import.meta.url))));
    loading.catch(() => (pack = undefined));
    return async (imports) => new WebAssembly.Instance(new WebAssembly.Module(WebAssembly.Module.customSections(await loading, name)[0]), imports);
  };
}
`);
writeFileSync(inPkg(`${pack}.wasm`), bytes);
names.forEach((name) => rmSync(inPkg(`${name}.wasm`)));
const repacked = Object.entries(manifest).map(([split, needs]) => [split, [...new Set(needs.map((name) => (names.includes(name) ? pack : name)))]]);
writeFileSync(manifestFile, JSON.stringify(Object.fromEntries(repacked)));
