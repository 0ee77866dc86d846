// For the scripts that rewrite a built site's wasm. Each is given the site's folder.
import assert from 'node:assert';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const inPkg = (/** @type {string} */ name) => join(process.argv[2], 'pkg', name);
export const findBuilt = (/** @type {RegExp} */ pattern) => inPkg(readdirSync(inPkg('.')).find((name) => pattern.test(name)) ?? assert.fail(`no ${pattern}`));

/** @type {(number: number) => number[]} */
const leb128 = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)]);
export const sized = (/** @type {Buffer} */ bytes) => Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);

/**
 * @param {Buffer} bytes
 * @param {number} at
 * @returns {[number, number]} the number, and where it ends
 */
export function readLeb128(bytes, at) {
  const [rest, end] = bytes[at] < 128 ? [0, at + 1] : readLeb128(bytes, at + 1);
  return [rest * 128 + (bytes[at] & 127), end];
}
