// Whiplash lines: a spine of Béziers that may end in a spiral, drawn with a pen that swells and thins.
import { along, d, el, polar, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {{ at: Point, heading: number }} Pose A place, and degrees clockwise from straight up. */
/** @typedef {Pose[]} Spine Poses an equal, short step apart. */

const STEP = 0.25;

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(from: Point, to: Point) => number} */
const bearing = (from, to) => (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;

/** @type {(from: Pose, to: Pose) => number} */
const turnBetween = (from, to) => Math.abs(((to.heading - from.heading + 540) % 360) - 180);

/**
 * @param {string} path One `M`, then absolute `C` and `S` segments.
 * @returns {Point[]}
 */
function flatten(path) {
  /** @type {Point[]} */
  const controls = [];
  for (const [, command, rest] of path.matchAll(/([MCS])([^MCS]+)/g)) {
    if (command === 'S') {
      const [handle, end] = controls.slice(-2);
      controls.push([2 * end[0] - handle[0], 2 * end[1] - handle[1]]);
    }
    for (const [, x, y] of rest.matchAll(/(-?[\d.]+)\s+(-?[\d.]+)/g)) controls.push([Number(x), Number(y)]);
  }
  return times((controls.length - 1) / 3, (segment) => {
    const [a, b, c, e] = controls.slice(segment * 3);
    return times(4000, (index) => along([a, b, c, e], index / 4000));
  }).flat();
}

/**
 * @param {string} path One `M`, then absolute `C` and `S` segments.
 * @param {number} [curl] The first radius of a closing spiral; negative turns anticlockwise.
 * @param {number} [turns]
 * @returns {Spine}
 */
export function spine(path, curl = 0, turns = 1.2) {
  const [start, ...points] = flatten(path);
  /** @type {Spine} */
  const poses = [];
  let at = start;
  for (const point of points) {
    if (distance(at, point) < STEP) continue;
    poses.push({ at, heading: bearing(at, point) });
    at = point;
  }
  const { heading } = poses[poses.length - 1];
  // A logarithmic spiral, as in a fern: the radius falls to a third with each turn.
  for (let turned = 0; curl && Math.abs(turned) < turns * 360; ) {
    poses.push({ at, heading: (heading + turned) % 360 });
    turned += (STEP * 180) / Math.PI / (curl / 3 ** (Math.abs(turned) / 360));
    at = polar(at, STEP, heading + turned);
  }
  return poses;
}

/** @type {(line: Spine, fraction: number) => Pose} */
export const poseAt = (line, fraction) => line[Math.round(fraction * (line.length - 1))];

/**
 * Few Béziers through many points: a knot only where the line has turned or run far enough.
 * @param {Point[]} points
 * @returns {string}
 */
function smooth(points) {
  const poses = points.map((at, index) => ({ at, heading: bearing(points[index - 1] ?? at, points[index + 1] ?? at) }));
  let path = '';
  let knot = poses[0];
  for (const pose of poses.slice(1)) {
    const chord = distance(knot.at, pose.at);
    const turn = turnBetween(knot, pose);
    if (turn < 70 && chord * (turn + 8) < 600 && pose !== poses.at(-1)) continue;
    const handle = chord / 3 / Math.cos((turn * Math.PI) / 720) ** 2;
    path += d`C${polar(knot.at, handle, knot.heading)} ${polar(pose.at, -handle, pose.heading)} ${pose.at}`;
    knot = pose;
  }
  return path;
}

/**
 * The filled outline of a line that is `width` wide at its fullest and a hair at both ends.
 * @param {Spine} line
 * @param {number} width
 * @returns {string}
 */
export function taper(line, width) {
  /** @param {number} side */
  const edge = (side) =>
    line.map(({ at, heading }, index) => {
      const t = index / (line.length - 1);
      const swell = 6.75 * t * (1 - t) ** 2;
      return polar(at, 0.16 + (width / 2 - 0.16) * swell, heading + side);
    });
  const out = edge(90);
  const back = edge(-90).toReversed();
  return el('path', { d: d`M${out[0]}${smooth(out)}L${back[0]}${smooth(back)}Z` });
}

/**
 * A tapered line that ends in a spiral round a bead.
 * @param {string} path
 * @param {number} width
 * @param {number} curl
 * @returns {string}
 */
export function tendril(path, width, curl) {
  const line = spine(path, curl);
  const { at, heading } = poseAt(line, 1);
  const r = 0.4 + Math.abs(curl) / 14;
  const [cx, cy] = polar(at, Math.sign(curl) * (r - 0.16), heading + 90);
  return taper(line, width) + el('circle', { cx, cy, r });
}

/** @type {(path: string, width: number) => string} */
export const whip = (path, width) => taper(spine(path), width);
