// The few helpers that every drawing shares.
import { mkdirSync, writeFileSync } from 'node:fs';

/** @typedef {[number, number]} Point */
/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * One decimal is finer than any screen shows, and keeps the files small.
 * @param {number} value
 * @returns {string}
 */
export const round = (value) => String(Math.round(value * 10) / 10);

/**
 * A template tag for path data: numbers are rounded and points become "x y".
 * @param {TemplateStringsArray} parts
 * @param {...(number | string | Point)} values
 * @returns {string}
 */
export const d = (parts, ...values) =>
  String.raw(parts, ...values.map((value) => (typeof value === 'string' ? value : [value].flat().map(round).join(' '))));

/**
 * Numbers are written to three decimals, so that opacities and scales survive.
 * @param {string} name
 * @param {Attributes} [attributes]
 * @param {...(string | string[])} children
 * @returns {string}
 */
export function el(name, attributes = {}, ...children) {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(3)) : value}"`)
    .join('');
  const inside = children.flat().join('');
  return inside ? `<${name}${written}>${inside}</${name}>` : `<${name}${written}/>`;
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 * @returns {T[]}
 */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * The point at `degrees` clockwise from straight up.
 * @param {Point} centre
 * @param {number} radius
 * @param {number} degrees
 * @returns {Point}
 */
export const polar = ([x, y], radius, degrees) => [
  x + radius * Math.sin((degrees * Math.PI) / 180),
  y - radius * Math.cos((degrees * Math.PI) / 180),
];

/**
 * The point at `t` along a cubic Bézier curve.
 * @param {[Point, Point, Point, Point]} curve
 * @param {number} t
 * @returns {Point}
 */
export function along([a, b, c, e], t) {
  const s = 1 - t;
  /** @param {0 | 1} axis */
  const at = (axis) => s ** 3 * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t ** 3 * e[axis];
  return [at(0), at(1)];
}

/**
 * Numbers in [0, 1) that repeat for a seed, so that redrawing changes no file.
 * @param {number} seed
 * @returns {() => number}
 */
export function seeded(seed) {
  let state = (seed * 7919 + 104_729) % 2_147_483_647;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/**
 * Writes `public/<path>`.
 * @param {string} path
 * @param {Point} size
 * @param {...(string | string[])} children
 * @returns {void}
 */
export function save(path, [width, height], ...children) {
  const file = new URL(`../../public/${path}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, `${el('svg', { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${width} ${height}`, width, height }, ...children)}\n`);
}
