// A cut is drawn in greys, white for ink and black for bare paper, and saved in the one colour that it prints in.
import { cupRose } from '../ornaments/flora.mjs';
import { disc, ORIGIN, path, pen, placed, star, stencil, use, wheel } from '../ornaments/kit.mjs';
import { LEAF, line, ROSEBUD } from '../rooms/shared.mjs';
import { d, el, polar, save, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {(name: string, size: Point, ...children: (string | string[])[]) => void} Save */

export const INK = '#0b0b0a';
export const STOCK = '#f7f5f0';
export const BARE = { fill: '#000' };
export const HATCHED = 'url(#hatch)';

const PARTS = {
  leaf: LEAF,
  bud: ROSEBUD,
  hatch: el('pattern', { id: 'hatch', width: 8, height: 2.4, patternUnits: 'userSpaceOnUse' }, path('M0 0H8V3H0Z', BARE), path('M0 0H8V.8H0Z', { fill: '#fff' })),
};

/** @type {(fill: string) => Save} */
const saveIn = (fill) => (name, size, ...children) => {
  const drawing = children.flat().join('');
  const parts = Object.entries(PARTS).filter(([id]) => drawing.includes(`#${id}`)).map(([, part]) => part);
  save(`art/ephemera/${name}.svg`, size, parts.length ? el('defs', {}, parts) : '', el('g', { fill }, stencil(size, drawing)));
};

export const saveCut = saveIn(INK);

/** For a cut that stands on solid ink. */
export const saveReversed = saveIn(STOCK);

/** @type {(at: Point, ...children: (string | string[])[]) => string} */
export const about = (at, ...children) => el('g', placed(at), ...children);

/**
 * A line cut out of the ink.
 * @type {(data: string, width: number) => string}
 */
export const gouge = (data, width) => path(data, { ...pen('#000', width), 'stroke-linecap': 'round' });

/**
 * In outline, because solid petals clog at this size.
 * @type {(at: Point, radius: number) => string}
 */
export const rose = (at, radius) => el('g', placed(at, radius / 36), cupRose({ deep: '#999', mid: '#222', light: '#000', lead: '#fff' }, 32 / radius));

/** @type {(radius: number, width: number) => string} */
export const ring = (radius, width) => disc(ORIGIN, radius, pen('#fff', width));

/** @type {(...list: [x: number, y: number, radius: number][]) => string[]} */
export const stars = (...list) => list.map(([x, y, radius]) => star([x, y], radius));

/** @type {(from: Point, count: number, width: number) => string} */
export const ripple = (from, count, width) => line(d`M${from}q4-3 8 0${'t8 0'.repeat(count)}`, width);

/** @type {(at: Point, scale: number, turn?: number) => string} */
export const swallow = (at, scale, turn = 0) =>
  path('M15 0L11-1.4Q9-3.4 5-2.4C6-9 0-16-11-19C-5-13-2-8-2-2.2L-8-1.2-22-6-11 0-22 6-8 1.2-2 2.2C-2 8-5 13-11 19C0 16 6 9 5 2.4Q9 3.4 11 1.4Z', placed(at, scale, turn));

/**
 * A cloud 60 wide that rests on `at`.
 * @type {(at: Point, scale: number, fill?: string) => string}
 */
export const cloud = (at, scale, fill = '#000') =>
  el(
    'g',
    placed(at, scale),
    path('M-21 0A9 9 0 1 1-18-17.5A15 15 0 0 1 11-21A8 8 0 0 1 21-16A8 8 0 1 1 22 0Z', { ...pen('#fff', 1.4), fill }),
    line('M-18-17.5c7 2 6 11 0 10c-3-1-2-5 1-4M11-21c-6 3-5 10 0 9', 0.9),
  );

/**
 * The lathe work of banknotes, about the origin.
 * @type {(id: string, inner: number, outer: number, count: number) => string}
 */
export const guilloche = (id, inner, outer, count) =>
  el('g', pen('#fff', 0.4), wheel(id, count, el('ellipse', { cy: -(outer - inner) / 2, rx: inner * 0.9 + 4, ry: (outer + inner) / 2 })));

/**
 * The right half of a wreath about the origin, open at the top.
 * @type {(radius: number, count: number, scale: number) => string[]}
 */
export const laurel = (radius, count, scale) => [
  line(d`M${polar(ORIGIN, radius, 186)}A${radius} ${radius} 0 0 0 ${polar(ORIGIN, radius, 48)}`, 1),
  ...times(count, (index) => {
    const degrees = 168 - (index * 120) / (count - 1);
    return [-34, 22].map((lean) => use('leaf', placed(polar(ORIGIN, radius, degrees), scale, degrees - 90 + lean))).join('');
  }),
];
