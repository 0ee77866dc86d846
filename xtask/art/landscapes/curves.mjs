// Path data from a few guiding points. Steps are relative, because small numbers compress well.
import { along, d, polar, seeded, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {(low: number, high: number) => number} Dice */

/** @type {(from: number, to: number, t: number) => number} */
export const lerp = (from, to, t) => from + (to - from) * t;

/** @type {(a: Point, b: Point, scale?: number) => Point} */
export const add = (a, b, scale = 1) => [a[0] + b[0] * scale, a[1] + b[1] * scale];

/** @type {(from: Point, to: Point) => Point} */
const step = (from, to) => add(to, from, -1);

/**
 * Degrees clockwise from straight up, as `polar` counts them.
 * @type {(from: Point, to: Point) => number}
 */
const bearing = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

/**
 * Calls `make` with `count` even steps from 0 to 1.
 * @template T
 * @param {number} count
 * @param {(t: number, index: number) => T} make
 * @returns {T[]}
 */
export const spread = (count, make) => times(count, (index) => make(index / (count - 1), index));

/**
 * Repeatable numbers between two bounds.
 * @param {number} seed
 * @returns {Dice}
 */
export function dice(seed) {
  const next = seeded(seed);
  return (low, high) => lerp(low, high, next());
}

/** @type {<T>(roll: Dice, choices: T[]) => T} */
export const pick = (roll, choices) => choices[Math.floor(roll(0, choices.length))];

/**
 * Reads points written as in a `<polyline>`: "0,0 10,5".
 * @type {(list: string) => Point[]}
 */
export const points = (list) =>
  list.split(' ').map((pair) => {
    const [x, y] = pair.split(',').map(Number);
    return [x, y];
  });

/** @type {(point: Point) => Point} */
export const whole = ([x, y]) => [Math.round(x), Math.round(y)];

/** @type {(guide: Point[], index: number) => [Point, Point]} */
const neighbours = (guide, index) => [guide[Math.max(index - 1, 0)], guide[Math.min(index + 1, guide.length - 1)]];

/**
 * The Catmull-Rom spline through `guide`, as Bézier segments.
 * @type {(guide: Point[]) => [Point, Point, Point, Point][]}
 */
const segments = (guide) =>
  guide
    .slice(1)
    .map((end, index) => [
      guide[index],
      add(guide[index], step(...neighbours(guide, index)), 1 / 6),
      add(end, step(...neighbours(guide, index + 1)), -1 / 6),
      end,
    ]);

/**
 * A smooth line through `guide`. Start with 'L' to continue a path.
 * @type {(guide: Point[], start?: 'M' | 'L') => string}
 */
export const curve = (guide, start = 'M') =>
  d`${start}${guide[0]}s${segments(guide)
    .map(([from, , pull, to]) => d`${step(from, pull)} ${step(from, to)}`)
    .join(' ')}`;

/** @type {(corners: Point[]) => string} */
export const polyline = (corners) =>
  d`M${corners[0]}l${corners
    .slice(1)
    .map((corner, index) => d`${step(corners[index], corner)}`)
    .join(' ')}`;

/**
 * The place and heading at `t` (0 to 1) on the smooth line through `guide`.
 * @param {Point[]} guide
 * @param {number} t
 * @returns {{ at: Point, heading: number }}
 */
export function follow(guide, t) {
  const all = segments(guide);
  const index = Math.min(Math.floor(t * all.length), all.length - 1);
  const local = t * all.length - index;
  return { at: along(all[index], local), heading: bearing(along(all[index], local - 0.02), along(all[index], local + 0.02)) };
}

/**
 * A brush stroke through `guide`, whose width is a function of the way gone.
 * @param {Point[]} guide
 * @param {(t: number) => number} width
 * @returns {string}
 */
export function brush(guide, width) {
  /** @param {number} side */
  const edge = (side) => spread(guide.length, (t, index) => polar(guide[index], width(t) / 2, bearing(...neighbours(guide, index)) + side));
  return `${curve(edge(-90))}${curve(edge(90).toReversed(), 'L')}z`;
}

/**
 * A stroke that thins from its root, like a branch.
 * @type {(guide: Point[], root: number, tip?: number) => string}
 */
export const taper = (guide, root, tip = 0.4) => brush(guide, (t) => lerp(tip, root, (1 - t) ** 1.3));

/**
 * A stroke that swells in the middle and ends in two points.
 * @type {(guide: Point[], width: number) => string}
 */
export const ribbon = (guide, width) => brush(guide, (t) => width * Math.sin(Math.PI * t) ** 2);

/**
 * A guide that bends ever more tightly, by `bend` degrees in all: the whiplash.
 * @param {Point} root
 * @param {number} heading
 * @param {number} length
 * @param {number} bend
 * @param {number} [steps]
 * @returns {Point[]}
 */
export function whiplash(root, heading, length, bend, steps = 4) {
  let tip = root;
  return [root, ...spread(steps, (t) => (tip = polar(tip, length / steps, heading + bend * t * t)))];
}

/**
 * A guide that winds inwards about `centre`.
 * @type {(centre: Point, radius: number, from: number, sweep: number) => Point[]}
 */
export const spiral = (centre, radius, from, sweep) =>
  spread(Math.ceil(Math.abs(sweep) / 40), (t) => polar(centre, radius * 0.14 ** t, from + sweep * t));

/**
 * Breaks each side of `corners` into uneven steps, like rock.
 * @type {(corners: Point[], roll: Dice, depth: number) => Point[]}
 */
export const roughen = (corners, roll, depth) =>
  corners.flatMap((corner, index) => {
    const next = corners[index + 1];
    const breaks = next ? [0.35, 0.68].map((t) => add(add(corner, step(corner, next), t), [roll(-depth, depth), roll(-depth, depth)])) : [];
    return [corner, ...breaks].map(whole);
  });

/**
 * Joins `corners` by arcs that bulge to the left of the way, like a cloud or a crown of leaves.
 * @type {(corners: Point[], flatness?: number) => string}
 */
export const scallops = (corners, flatness = 0.6) =>
  d`M${corners[0]}` +
  corners
    .slice(1)
    .map((corner, index) => {
      const chord = step(corners[index], corner);
      const radius = Math.ceil(Math.hypot(...chord) * flatness);
      return d`a${[radius, radius]} 0 0 1 ${chord}`;
    })
    .join('');

/**
 * A round-headed opening, centred on `x`.
 * @type {(x: number, spring: number, radius: number, foot: number) => string}
 */
export const arch = (x, spring, radius, foot) => d`M${x - radius} ${foot}V${spring}a${[radius, radius]} 0 0 1 ${2 * radius} 0V${foot}`;

/** @type {(x: number, y: number, width: number, height: number) => string} */
export const box = (x, y, width, height) => d`M${[x, y]}h${width}v${height}h${-width}z`;
