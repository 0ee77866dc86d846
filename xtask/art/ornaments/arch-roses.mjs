// The rose that climbs the left side of the landing arch.
import { el } from '../svg.mjs';
import { spine, taper, tendril, whip } from './curves.mjs';
import { BUD, LEAF_HALVES, openRose, SEPALS } from './flora.mjs';
import { outline, path, pen, placed, sprout, use } from './kit.mjs';

/** @typedef {import('./palettes.mjs').Palette} Palette */

/** @type {[x: number, y: number, radius: number, turn: number][]} From back to front. */
const BLOOMS = [
  [39, 205, 11, -40],
  [50, 234, 16, -35],
  [77, 256, 22, 12],
  [33, 322, 16, -25],
  [76, 368, 13, 25],
  [43, 412, 12, -20],
];

/** @type {[x: number, y: number, scale: number, turn: number][]} Sprays that spring from behind the blooms. */
const SPRAYS = [
  [42, 240, 0.8, -110],
  [62, 262, 0.85, -128],
  [66, 240, 0.68, 2],
  [36, 200, 0.6, -28],
  [30, 330, 0.7, -160],
  [40, 412, 0.62, -72],
];

/**
 * @param {Palette} palette
 * @returns {string}
 */
function plantParts({ line, leaf, rose }) {
  const edge = outline(line, 0.55);
  const leaflets = [
    use('leaf', placed([0, -10], 0.78, 48)),
    use('leaf', { transform: 'translate(0 -10)rotate(-52)scale(-.78 .78)' }),
    use('leaf', placed([1, -17])),
  ];
  return el(
    'defs',
    {},
    el('g', { id: 'leaf', ...edge }, LEAF_HALVES.map((half, side) => path(half, { fill: leaf[side] }))),
    el('g', { id: 'spray' }, path('M0 0Q-1-9 1-18', pen(line, 0.8)), leaflets),
    el('g', { id: 'bud', ...edge }, path(BUD, { fill: 'url(#petal)' }), path(SEPALS, { fill: leaf[1] })),
    el('g', { id: 'rose' }, openRose({ deep: 'url(#deep)', mid: 'url(#mid)', light: 'url(#light)', lead: rose.lead }, 1.4)),
  );
}

/**
 * @param {Palette} palette
 * @returns {string[]}
 */
export function climbingRose(palette) {
  const trunk = spine('M62 446C52 440 44 430 44 416C44 392 88 392 82 360S32 344 32 312S66 282 70 258');
  const climber = spine('M52 240C24 232 16 206 24 182S44 150 36 126');
  const lowShoot = spine('M58 397C44 398 26 392 22 376');
  const innerShoot = spine('M50 338C62 340 78 334 82 320');
  const sweep = spine('M70 382C78 396 88 408 104 408C112 408 116 403 115 398', -5);
  const stems = [
    taper(trunk, 3.4),
    taper(climber, 2),
    taper(lowShoot, 1.3),
    taper(innerShoot, 1.3),
    tendril('M58 448C44 455 24 453 17 443C11 435 13 424 19 420', 1.8, 8),
    tendril('M84 447C94 446 103 440 103 428', 1.6, -9),
    tendril('M74 384C62 394 40 386 39 371', 1.5, 12),
    tendril('M33 306C34 290 14 288 12 272', 1.5, 11),
    tendril('M26 177C30 166 25 156 18 156', 1, -6),
    taper(sweep, 1.3),
    whip('M88 450.5C120 459 160 452 190 455', 1.3),
  ];
  return [
    plantParts(palette),
    el('g', { fill: palette.line }, stems),
    ...sprout('leaf', trunk, [[0.06, -50, 0.75], [0.22, 55, 0.8], [0.55, -55, 0.8], [0.61, 60, 0.75], [0.79, 55, 0.85], [0.85, -50, 0.7]]),
    ...sprout('leaf', sweep, [[0.25, -55, 0.7], [0.34, 38, 0.6]]),
    ...sprout('leaf', climber, [[0.27, -45, 0.75], [0.43, -40, 0.7], [0.7, -45, 0.65], [0.8, 40, 0.6]]),
    ...[climber, lowShoot, innerShoot].flatMap((shoot) => sprout('bud', shoot, [[1, 0, 0.75]])),
    ...SPRAYS.map(([x, y, scale, turn]) => use('spray', placed([x, y], scale * 1.2, turn))),
    ...BLOOMS.map(([x, y, radius, turn]) => use('rose', placed([x, y], radius / 50, turn))),
  ];
}
