// The calendar: the arch over the month, the marks and washes on its days, and the torn leaf.
import { spine, taper, tendril, whip } from '../ornaments/curves.mjs';
import { BUD, LEAF_HALVES } from '../ornaments/flora.mjs';
import { crescent, disc, gradient, mirrored, ORIGIN, outline, path, pen, placed, sprout, star, studs, use, wheel } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose } from '../rooms/shared.mjs';
import { d, el, polar, seeded, times } from '../svg.mjs';
import { GILT, IVORY, saveMask, savePicture, saveStretching } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/**
 * The lit part of a waxing moon about the origin; `age` runs from 0, new, to 1, full.
 * @type {(radius: number, age: number) => string}
 */
function lit(radius, age) {
  const terminator = radius * Math.cos(age * Math.PI);
  return d`M0 ${-radius}A${radius} ${radius} 0 0 1 0 ${radius}A${Math.abs(terminator)} ${radius} 0 0 ${terminator > 0 ? 0 : 1} 0 ${-radius}Z`;
}

function arch() {
  /** @type {(inset: number) => string} */
  const curve = (inset) => d`M${6 + inset} 122A${194 - inset} ${112 - inset} 0 0 1 200 ${10 + inset}`;
  /** @type {(degrees: number) => Point} */
  const onBand = (degrees) => [polar([200, 0], 184, -degrees)[0], polar([0, 122], 102, degrees)[1]];
  const phases = [14.5, 28, 43, 59.5, 79].map((degrees, index) =>
    el('g', placed(onBand(degrees)), disc(ORIGIN, 6.6, panel(0.5)), path(lit(6.6, [0.7, 0.58, 0.44, 0.27, 0][index]))),
  );
  const top = spine('M32 20C46 4 62 22 80 16S112 6 140 7');
  const side = spine('M20 32C6 42 20 54 12 66S7 80 6.5 88');
  const half = [
    path(curve(10), { ...pen('#fff', 20), opacity: 0.13 }),
    [line(curve(0), 1.1), line(curve(20), 0.6), pearls(curve(23.6), 1.4, 4.6)],
    phases,
    [21.2, 35.4, 51, 69].map((degrees) => star(onBand(degrees), 3.2)),
    line('M6 122H32', 0.8),
    tendril('M26 122C34 122 44 120 44 112', 1.3, -5),
    [taper(top, 1.9), taper(side, 1.6)],
    tendril('M33 33C44 44 62 38 62 27', 1.4, -6.5),
    tendril('M70 17.4C80 18 90 18 96 15', 0.8, -3.6),
    tendril('M14 44C17 53 28 55 31 48', 1, -4),
    sprout('leaf', top, [[0.1, -34, 0.55], [0.3, -42, 0.62], [0.38, 30, 0.6], [0.7, 12, 0.55]]),
    sprout('leaf', side, [[0.45, -22, 0.55]]),
    use('leaf', placed([30, 30], 0.8, 140)),
    rose([22, 22], 14),
    [disc([145, 7], 1), disc([150, 7], 0.7)],
  ];
  const full = [disc(ORIGIN, 19, panel(0.8)), studs({ radius: 15.2, count: 36, colour: '#fff', width: 3.6, length: 0.6 }), disc(ORIGIN, 11.5)];
  const seas = el('g', { fill: '#b8b8b8' }, disc([-4, -3], 3.6), disc([3, -5], 2.2), disc([5, 1], 1.6), disc([-3, 4], 1.8));
  saveMask('arch', [400, 124], el('defs', {}, LEAF), mirrored('half', 200, half.flat()), el('g', placed([200, 21]), full, seas));
}

/** New, first quarter, full and last quarter, side by side. */
function moons() {
  const phases = [0, 0.5, 1, 0.5].map((age, index) =>
    el(
      'g',
      placed([10 + index * 20, 10], 1, index === 3 ? 180 : 0),
      disc(ORIGIN, 8.4, { fill: '#232a4d' }),
      age ? path(lit(8.4, age), { fill: IVORY }) + use('seas') : '',
      age === 1 ? disc([-3.4, -1], 2.6, { fill: '#d9c28c' }) : '',
      disc(ORIGIN, 8.6, pen('#a9834a', 1.2)),
    ),
  );
  savePicture('moons', [80, 20], el('defs', {}, el('g', { id: 'seas', fill: '#d9c28c' }, disc([2.8, -3.4], 1.8), disc([4, 2], 1.3))), phases);
}

/**
 * A closed, wandering outline about the middle of a square of 64.
 * @type {(seed: number, radius: number) => string}
 */
function blot(seed, radius) {
  const random = seeded(seed);
  // It bulges into the corners, to fill a day's cell.
  const rim = times(24, (index) => polar([32, 32], radius * (0.98 + random() * 0.04 + 0.3 * Math.sin((index * Math.PI) / 6) ** 4), index * 15));
  /** @type {(index: number) => Point} */
  const between = (index) => {
    const [from, to] = [rim[index % 24], rim[(index + 1) % 24]];
    return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  };
  return d`M${between(23)}${rim.map((point, index) => d`Q${point} ${between(index)}`).join('')}Z`;
}

function washes() {
  // Pigment gathers at the edge as a wash dries, so each pool is darkest at its rim.
  const pool = gradient('radial', { id: 'pool', cx: 0.44, cy: 0.42, r: 0.6 }, [0.3, '#000', 0.24], [1, '#000', 0.56]);
  const bleed = el(
    'filter',
    { id: 'bleed' },
    el('feTurbulence', { type: 'fractalNoise', baseFrequency: 0.13, numOctaves: 3 }),
    el('feDisplacementMap', { in: 'SourceGraphic', scale: 6, xChannelSelector: 'R', yChannelSelector: 'G' }),
  );
  const pools = el('g', { fill: 'url(#pool)' }, path(blot(2, 28.5)), disc([38, 39], 21, { opacity: 0.6 }), disc([23, 22], 16, { opacity: 0.4 }));
  saveStretching('wash', [64, 64], pool, bleed, el('g', { filter: 'url(#bleed)' }, pools));
  saveStretching('estimate', [64, 64], path(blot(2, 30.2), { 'fill-opacity': 0.1, ...outline('#000', 1), 'stroke-dasharray': '3 2.6' }));
}

function marks() {
  // The kit's rose has too many petals to read at 13 pixels.
  const petals = wheel('petal', 5, path('M0 0C-11-5-7-13 0-11.4C7-13 11-5 0 0Z', outline('#000', 0.9)));
  const heart = [disc(ORIGIN, 5.8, outline('#000', 1.3)), path('M.6 0A1.3 1.3 0 0 0-2 0A2.8 2.8 0 0 0 3.4 0Q3-4-1-5.6', pen('#000', 1.2))];
  saveMask('dose', [24, 24], el('g', placed([12, 12]), petals, heart));
  saveMask('rings', [24, 24], disc([8, 14.5], 6.4, pen('#fff', 2)), disc([16, 14.5], 6.4, pen('#fff', 2)), star([12, 4.4], 4.4));
  saveMask('quill', [24, 24], path('M6 18C5 9 13 2 23 1C22 6 20 8 17 9.4L19.6 10C17 15 12 18 6 18Z'), path('M7 17Q11 10 17 5.6', pen('#000', 1)), line('M2 23 7 17', 1.6));
  saveMask('crescent', [32, 32], el('g', placed([16, 16], 1, 50), crescent(12)), star([20, 13], 5));
  saveMask(
    'chamberstick',
    [32, 32],
    path('M15 1C16 4 20 7 15 11C10 8 14 5 15 1ZM12 13 18 12V24H12ZM4 25.4H26Q24 30 15 30T4 25.4Z'),
    disc([26, 22], 3, pen('#fff', 1.2)),
  );
  saveMask('sprig', [32, 32], el('defs', {}, LEAF), line('M16 18V31', 1.2), mirrored('leaves', 16, use('leaf', placed([16, 29], 0.6, 58))), rose([16, 11], 10));
}

/** The leaf's foot. It ends at the height it began, so that it repeats. */
function tear() {
  /** @type {(seed: number, depth: number) => string} */
  const edge = (seed, depth) => {
    const random = seeded(seed);
    const points = times(91, (index) => {
      const turn = (index / 90) * 2 * Math.PI;
      return d`${index * 4} ${depth + 4 * Math.sin(turn + 1) + 2.2 * Math.sin(turn * 4) + Math.sin(turn * 11 + seed) + (index % 90 ? random() * 2.6 : 1)}`;
    });
    return `M0 0 ${points.join(' ')}V0Z`;
  };
  savePicture('tear', [360, 24], path(edge(1, 13), { opacity: 0.55 }), path(edge(4, 9)));
}

/** The gilt tooling on the cloth that binds the leaves, between two rivets. */
function binding() {
  const stem = spine('M170 16C184 25 196 8 212 12S236 22 256 16');
  const half = [
    taper(stem, 1.5),
    sprout('leaf', stem, [[0.2, -34, 0.5], [0.4, 42, 0.5], [0.66, -42, 0.5]]),
    sprout('bud', stem, [[0.99, 10, 0.55]]),
    whip('M196 13C190 6 182 5 176 9', 0.9),
    [disc([296, 16], 6.5, pen(GILT, 0.8)), disc([296, 16], 4), disc([295, 15], 1.3, { fill: '#fff' })],
  ];
  const foliage = el('defs', {}, path(LEAF_HALVES.join(''), { id: 'leaf' }), path(BUD, { id: 'bud' }));
  savePicture('binding', [320, 32], foliage, el('g', { fill: '#e6c98c' }, mirrored('half', 160, half.flat()), star([160, 16], 10)));
}

export function drawAlmanac() {
  for (const draw of [arch, moons, washes, marks, tear, binding]) draw();
}
