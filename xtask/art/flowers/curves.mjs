// Every line is a quadratic B-spline, as in a TrueType glyph: it meets its first and last points and
// is only drawn towards the others. It cannot kink by accident, and costs two numbers a point.
import { round, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {string | Point[]} Line Points, or their shorthand: "x y, x y!, x y", where "!" marks a corner. */

/** @type {Point} */
export const ORIGIN = [0, 0];

/**
 * @param {Line} line
 * @returns {Point[]}
 */
export function points(line) {
  if (typeof line !== 'string') return line;
  return line.split(',').flatMap((written) => {
    const [x, y] = written.trim().split(' ').map(parseFloat);
    // A doubled point pulls the spline into a corner.
    return times(written.endsWith('!') ? 2 : 1, () => /** @type {Point} */ ([x, y]));
  });
}

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];

/** @type {(line: Line) => Point[]} */
export const flipped = (line) => points(line).map(([x, y]) => [-x, y]);

/**
 * A whole outline from its left half. A half that ends on the axis gives a pointed tip.
 * @type {(half: Line) => Point[]}
 */
export const symmetric = (half) => [...points(half), ...flipped(half).toReversed()];

/**
 * @param {Line} line At least three points.
 * @param {number} t From 0 at the start to 1 at the end.
 * @returns {Point}
 */
export function pointAt(line, t) {
  const all = points(line);
  const spans = all.length - 2;
  const span = Math.max(0, Math.min(spans - 1, Math.floor(t * spans)));
  const [before, control, after] = all.slice(span);
  const start = span === 0 ? before : between(before, control, 0.5);
  const end = span === spans - 1 ? after : between(control, after, 0.5);
  const share = t * spans - span;
  return between(between(start, control, share), between(control, end, share), share);
}

/**
 * The direction of travel, in degrees clockwise from straight up.
 * @type {(line: Line, t: number) => number}
 */
export function headingAt(line, t) {
  const [[ax, ay], [bx, by]] = [pointAt(line, t - 0.004), pointAt(line, t + 0.004)];
  return (Math.atan2(bx - ax, ay - by) * 180) / Math.PI;
}

/**
 * The point `distance` to the right of the line.
 * @type {(line: Line, t: number, distance: number) => Point}
 */
export function beside(line, t, distance) {
  const [x, y] = pointAt(line, t);
  const heading = (headingAt(line, t) * Math.PI) / 180;
  return [x + distance * Math.cos(heading), y + distance * Math.sin(heading)];
}

/**
 * `count` samples from 0 to 1, both included.
 * @type {<T>(count: number, make: (t: number, index: number) => T) => T[]}
 */
export const sample = (count, make) => times(count, (index) => make(index / (count - 1), index));

/**
 * The outline of a band that follows `spine`, up its left side and down its right.
 * @param {Line} spine
 * @param {(t: number) => number} widthAt
 * @param {number} [count] Points a side.
 * @returns {Point[]}
 */
export function ribbon(spine, widthAt, count = points(spine).length * 2 + 1) {
  const side = (/** @type {number} */ sign) => sample(count, (t) => beside(spine, t, (sign * widthAt(t)) / 2));
  return [...side(-1), ...side(1).toReversed()];
}

/**
 * A ribbon pointed at both ends.
 * @param {Line} spine
 * @param {number} width
 * @param {number} [widest] How far along it is widest.
 * @returns {Point[]}
 */
export const lance = (spine, width, widest = 0.45) =>
  ribbon(spine, (t) => width * Math.sin(Math.PI * t ** (Math.log(0.5) / Math.log(widest))));

/**
 * Path data, relative and without needless characters.
 * @param {Line} line
 * @returns {string}
 */
export function trace(line) {
  // On a grid of 0.2 every midpoint survives rounding, so the long chain of "t" never drifts.
  const all = points(line).map((point) => /** @type {Point} */ (point.map((value) => Math.round(value * 5) / 5)));
  const last = all.length - 1;
  const joints = [all[0], ...times(last - 2, (index) => between(all[index + 1], all[index + 2], 0.5)), all[last]];
  /** @type {(from: Point, ...targets: Point[]) => string} */
  const steps = ([x, y], ...targets) => targets.map(([toX, toY]) => `${round(toX - x)} ${round(toY - y)}`).join(' ');
  const smooth = joints.slice(2).map((joint, index) => steps(joints[index + 1], joint));
  const rest = smooth.length > 0 ? `t${smooth.join(' ')}` : '';
  return `M${steps(ORIGIN, all[0])}q${steps(all[0], all[1], joints[1])}${rest}`.replaceAll(' -', '-').replaceAll(/\b0\./g, '.');
}
