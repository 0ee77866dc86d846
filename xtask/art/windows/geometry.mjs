// Curves, and the surfaces between them that panes are cut from.
import { along, d, polar, round } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {(t: number) => Point} Curve A line from t = 0 to 1. */
/** @typedef {(u: number, v: number) => Point} Surface `u` runs along the grain and `v` across it, both from 0 to 1. */

export const WIDTH = 600;
export const HEIGHT = 900;
/** @type {Point} Where the app draws the moon. */
export const MOON = [300, 270];
/** @type {Point} */
export const ORIGIN = [0, 0];

/** @type {(from: number, to: number, t: number) => number} */
export const mix = (from, to, t) => from + (to - from) * t;

/** @type {(value: number) => number} */
export const clamp = (value) => Math.min(1, Math.max(0, value));

/** @type {(from: Point, to: Point, t: number) => Point} */
export const between = (from, to, t) => [mix(from[0], to[0], t), mix(from[1], to[1], t)];

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(t: number) => number} Rises from 0 to 1 and falls back. */
export const swell = (t) => Math.sin(Math.PI * clamp(t));

/**
 * @param {string} path An absolute `M`, then absolute `C` segments, which share `t` equally.
 * @returns {Curve}
 */
export function curve(path) {
  const numbers = (path.match(/-?[\d.]+/g) ?? []).map(Number);
  const segments = (numbers.length - 2) / 6;
  /** @type {(index: number) => Point} */
  const point = (index) => [numbers[index * 2], numbers[index * 2 + 1]];
  return (t) => {
    const segment = Math.min(segments - 1, Math.floor(clamp(t) * segments));
    const first = segment * 3;
    return along([point(first), point(first + 1), point(first + 2), point(first + 3)], t * segments - segment);
  };
}

/**
 * The direction of travel, in degrees clockwise from straight up.
 * @param {Curve} line
 * @param {number} t
 * @returns {number}
 */
export function heading(line, t) {
  const [before, after] = [line(t - 0.002), line(t + 0.002)];
  return (Math.atan2(after[0] - before[0], before[1] - after[1]) * 180) / Math.PI;
}

/** @type {(spine: Curve, width: (t: number) => number) => Surface} */
export const ribbon = (spine, width) => (u, v) => polar(spine(u), (v - 0.5) * width(u), heading(spine, u) + 90);

/** @type {(one: Curve, other: Curve) => Surface} */
export const loft = (one, other) => (u, v) => between(one(u), other(u), v);

/** @type {(centre: Point, inner: number, outer: number) => Surface} */
export const annulus = (centre, inner, outer) => (u, v) => polar(centre, mix(inner, outer, v), u * 360);

/** @type {(centre: Point, inner: number, outer: number, twist?: number) => Surface} The grain runs outwards. */
export const rays = (centre, inner, outer, twist = 0) => (u, v) => polar(centre, mix(inner, outer, u), v * 360 + twist * Math.sin(u * 7));

/**
 * Level bands that wander out of step with each other, like cloud or water.
 * @param {number} top
 * @param {number} bottom
 * @param {number} sway
 * @returns {Surface}
 */
export const strata = (top, bottom, sway) => (u, v) => [
  u * WIDTH,
  mix(top, bottom, v) + sway * swell(v) ** 0.5 * (Math.sin(u * 7 + v * 9) + 0.4 * Math.sin(u * 4 - v * 31)),
];

/** @type {(radius: number, centre?: Point) => string} */
export const circle = (radius, [x, y] = ORIGIN) =>
  d`M${x - radius} ${y}a${radius} ${radius} 0 0 1 ${2 * radius} 0a${radius} ${radius} 0 0 1 ${-2 * radius} 0z`;

/** @type {(length: number, half: number) => string} A pointed petal or leaf that stands on the origin. */
export const almond = (length, half) =>
  d`M0 0C${-half * 1.5} ${-length * 0.25} ${-half * 1.2} ${-length * 0.7} 0 ${-length}C${half * 1.2} ${-length * 0.7} ${half * 1.5} ${-length * 0.25} 0 0z`;

/** @type {(at: Point, turn?: number, scale?: number | Point) => string} */
export const pose = ([x, y], turn = 0, scale = 1) =>
  [
    x || y ? `translate(${round(x)} ${round(y)})` : '',
    turn ? `rotate(${round(turn)})` : '',
    scale === 1 ? '' : `scale(${[scale].flat().map((factor) => Number(factor.toFixed(2))).join(' ')})`,
  ].join('');

const TOLERANCE = 0.5;

/**
 * As few Bézier segments as follow the line; a straight one is only its end point.
 * @param {Curve} line
 * @param {number} [from]
 * @param {number} [to]
 * @returns {Point[][]}
 */
function fit(line, from = 0, to = 1) {
  /** @type {Curve} */
  const part = (t) => line(mix(from, to, t));
  const [start, early, late, end] = [0, 1 / 3, 2 / 3, 1].map(part);
  /** @type {(guess: Curve) => boolean} */
  const follows = (guess) => [0.15, 0.5, 0.85].every((t) => distance(guess(t), part(t)) < TOLERANCE);
  if (follows((t) => between(start, end, t))) return [[end]];

  /** @type {(...points: Point[]) => Point} The handle that takes a cubic through four evenly spaced points. */
  const handle = (...points) => {
    /** @param {0 | 1} axis */
    const weighted = (axis) => [-5, 18, -9, 2].reduce((sum, weight, index) => sum + weight * points[index][axis], 0) / 6;
    return [weighted(0), weighted(1)];
  };
  const [leaving, arriving] = [handle(start, early, late, end), handle(end, late, early, start)];
  if (to - from < 0.1 || follows((t) => along([start, leaving, arriving, end], t))) return [[leaving, arriving, end]];
  const middle = (from + to) / 2;
  return [...fit(line, from, middle), ...fit(line, middle, to)];
}

/**
 * Path data for lines that join end to start. Whole, relative numbers compress best, and the lead hides their error.
 * @param {...Curve} lines
 * @returns {string}
 */
export function trace(...lines) {
  let pen = lines[0](0).map(Math.round);
  let path = `M${pen.join(' ')}`;
  for (const segment of lines.flatMap((line) => fit(line))) {
    const points = segment.map((point) => point.map(Math.round));
    path += (points.length === 1 ? 'l' : 'c') + points.flatMap(([x, y]) => [x - pen[0], y - pen[1]]).join(' ');
    pen = points[points.length - 1];
  }
  return path.replaceAll(' -', '-');
}

/**
 * The outline of a piece of a surface.
 * @param {Surface} surface
 * @param {Point[]} [corners] As (u, v); the whole surface by default.
 * @returns {string}
 */
export const patch = (surface, corners = [[0, 0], [1, 0], [1, 1], [0, 1]]) =>
  `${trace(...corners.map((corner, index) => (/** @type {number} */ t) => surface(...between(corner, corners[(index + 1) % corners.length], t))))}z`;
