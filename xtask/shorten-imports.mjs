// Gives the wasm's imports short names. wasm-bindgen ends each in a hash, which no compression shrinks, and every page
// fetches each name twice: in the wasm and in its script.
//   node shorten-imports.mjs FOLDER
import assert from 'node:assert';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { findBuilt, readLeb128, sized } from './wasm-files.mjs';

const IMPORT_SECTION = 2;
const HEADER_LENGTH = 8;
const NAME = /__wbg_\w+_[0-9a-f]{16}\b/g;
const [wasmFile, scriptFile] = [findBuilt(/^kimi-room\..*wasm$/), findBuilt(/^kimi-room\..*js$/)];
const [wasm, script] = [readFileSync(wasmFile), readFileSync(scriptFile, 'utf8')];

// From the name alone, since both files keep the hashes in their own names, and one may be cached without the other.
const shortened = (/** @type {string} */ name) => `$${createHash('sha256').update(name).digest('base64').replace(/\W/g, '').slice(0, 5)}`;
const names = [...new Set(script.match(NAME))];
assert.equal(new Set(names.map(shortened)).size, names.length, 'two imports have one short name');

let [start, body, end] = [0, 0, HEADER_LENGTH];
do {
  const [size, after] = readLeb128(wasm, end + 1);
  [start, body, end] = [end, after, after + size];
} while (wasm[start] !== IMPORT_SECTION);

const entry = (/** @type {string} */ name) => sized(Buffer.from(name)).toString('latin1');
const imports = names.reduce((section, name) => section.replaceAll(entry(name), () => entry(shortened(name))), wasm.toString('latin1', body, end));
const result = Buffer.concat([wasm.subarray(0, start + 1), sized(Buffer.from(imports, 'latin1')), wasm.subarray(end)]);
assert(WebAssembly.Module.imports(new WebAssembly.Module(result)).every(({ name }) => !name.match(NAME)), 'the script lacks an import');
writeFileSync(wasmFile, result);
writeFileSync(scriptFile, script.replace(NAME, shortened));
