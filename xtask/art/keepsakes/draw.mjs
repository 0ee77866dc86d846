// Redraws the post and its cards: `node xtask/art/keepsakes/draw.mjs`.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { crescent, disc, mirrored, ORIGIN, path, pen, placed, sprout, star, stencil, studs, use, wheel } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, stalk } from '../rooms/shared.mjs';
import { d, el, polar, save, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** @type {(name: string, size: Point, ...children: (string | string[])[]) => void} */
const saveMask = (name, size, ...children) => save(`art/keepsakes/${name}.svg`, size, stencil(size, ...children));

/** @type {(y: number, shift: number, count: number) => string} */
const wave = (y, shift, count) => d`M${shift} ${y}q5-4 10 0${'t10 0'.repeat(count)}`;

/** @type {(...list: [x: number, y: number, radius: number][]) => string[]} */
const stars = (...list) => list.map(([x, y, radius]) => star([x, y], radius));

function wingedLetter() {
  const feather = el('g', { id: 'feather' }, path('M0 0C-10-22-13-66 5-100C13-70 12-26 0 0Z', panel(1.1, '#222')), line('M0-8C0-40 0-60 3-84', 0.5, 0.8));
  /** @type {(count: number, length: number) => string[]} */
  const feathers = (count, length) =>
    times(count, (index) => {
      const t = index / (count - 1);
      return use('feather', placed([340 + t * 14, 88 - t * 26], length * (0.5 + 0.72 * t ** 1.3), 122 - t * 56));
    });
  const stem = spine('M300 122C330 146 372 146 410 126S478 92 512 108S556 126 572 112');
  const half = [
    stalk(stem, 2.4),
    tendril('M396 132C424 124 452 124 454 138', 1.4, 9),
    tendril('M466 103C490 98 504 84 498 70', 1.4, -11),
    tendril('M520 112C532 120 536 132 528 138', 1.1, 7),
    sprout('leaf', stem, [[0.2, 34, 0.8], [0.48, -30, 0.9], [0.62, 44, 0.95], [0.74, -44, 0.95], [0.86, -46, 0.75]]),
    sprout('bud', stem, [[0.995, 0, 0.85]]),
    feathers(8, 1),
    feathers(7, 0.58),
    feathers(5, 0.3),
    stars([528, 58, 5], [486, 36, 3.4], [330, 26, 3.4]),
  ];
  const letter = [
    path('M254 50H346V112H254Z', panel(1.6, '#111')),
    line('M254 112L288 80M346 112L312 80', 0.8),
    path('M254 50H346L300 92Z', panel(1.2, '#333')),
    pearls('M265 54.5H336', 1.6, 5),
    disc([300, 88], 16, panel(1)),
    rose([300, 88], 12.5),
    star([300, 22], 12),
  ];
  saveMask('winged-letter', [600, 156], el('defs', {}, LEAF, ROSEBUD, feather), mirrored('half', 300, half.flat()), letter);
}

function stamp() {
  const teeth = pearls('M0 0H48V60H0Z', 3.6, 6).replace('#fff', '#000');
  saveMask('perforation', [48, 60], path('M0 0H48V60H0Z'), teeth);
  // Printed in the paper's colour, which both themes share, so that the field shows the card's tint.
  const engraving = stencil(
    [48, 60],
    el('defs', {}, LEAF),
    path('M0 0H48V60H0ZM5 5V55H43V5Z'),
    line('M8 52V24A16 16 0 0 1 40 24V52Z', 0.7),
    line('M24 34V52', 1),
    mirrored('side', 24, use('leaf', placed([24, 50], 0.7, 52)), star([38.6, 9.4], 2.6)),
    rose([24, 25], 11.5),
  );
  save('art/keepsakes/stamp.svg', [48, 60], el('g', { fill: '#f8f0de' }, engraving));
  saveMask(
    'cancellation',
    [96, 40],
    el('g', placed([20, 20]), disc(ORIGIN, 18.6, pen('#fff', 1.2)), disc(ORIGIN, 11.6, pen('#fff', 0.7)), studs({ radius: 15, count: 20, colour: '#fff', width: 1.6 }), star(ORIGIN, 8)),
    line(times(4, (index) => wave(11 + index * 6, 42, 4)).join(''), 1.1),
  );
}

/** @type {(top: number) => string[]} */
const sea = (top) => [path(d`M0 ${top}H160V120H0Z`, { fill: '#333' }), ...times(5, (row) => line(wave(top + 5 + row * 7, row % 2 ? -10 : 0, 17), 0.7, 0.9 - row * 0.12))];

/** @type {(at: Point, radius: number) => string} */
const halo = (at, radius) =>
  el('g', placed(at), disc(ORIGIN, radius, panel(0.8, '#1c1c1c')), studs({ radius: radius + 4, count: 48, colour: '#fff', width: 1.5 }), disc(ORIGIN, radius + 8, pen('#fff', 0.4)));

/** @type {(at: Point, scale: number) => string} */
const gull = (at, scale) => path('M-8-2Q-3-5 0 1Q3-6 9-4Q3-3 0 3Q-3-3-8-2Z', placed(at, scale));

function roses() {
  const stem = spine('M80 120C82 98 104 104 120 88S134 62 132 52');
  const side = [stalk(stem, 1.8), tendril('M98 101C116 96 138 100 142 90', 1.3, -8), sprout('leaf', stem, [[0.3, -44, 0.9], [0.62, 40, 0.8], [0.7, -34, 0.7]]), sprout('bud', stem, [[0.99, 0, 0.75]])];
  return [el('defs', {}, LEAF, ROSEBUD), halo([80, 50], 31), line('M80 70V120', 1.5), mirrored('side', 80, side.flat()), rose([80, 50], 23)];
}

function bells() {
  const bell = path('M0 0C-6 0-5 7-8 11Q-4 11-3 9L0 12 3 9Q4 11 8 11C5 7 6 0 0 0Z', { id: 'bell' });
  /** @type {Point[]} */
  const flowers = [[62, 66], [59, 47], [67, 33], [85, 29], [101, 39], [106, 56]];
  return [
    el('defs', {}, LEAF, bell),
    halo([80, 56], 40),
    [[-38, 3.2], [30, 3]].map(([turn, scale]) => use('leaf', placed([80, 124], scale, turn))),
    line('M80 120C78 90 66 70 68 46C70 18 104 20 106 56M71 73Q64 58 62 66M68 53Q62 40 59 47M72 35Q68 28 67 33M92 29Q86 24 85 29', 1.1),
    flowers.map((at, index) => use('bell', placed(at, 0.95 - index * 0.05, 20 - index * 6))),
    stars([20, 30, 4], [140, 84, 4], [18, 86, 2.6]),
  ].flat();
}

function blanks() {
  const drawings = [
    roses(),
    [
      el('g', placed([80, 78]), wheel('ray', 24, path('M-1.6-31L0-74 1.6-31Z', { opacity: 0.75 }), disc(polar(ORIGIN, 50, 7.5), 0.9))),
      disc([80, 78], 27, panel(0.8)),
      disc([80, 78], 23, { fill: '#aaa' }),
      path('M0 74C30 62 56 92 90 88S140 70 160 76V120H0Z', panel(0.9, '#444')),
      path('M0 104C40 84 80 112 160 94V120H0Z', panel(0.9, '#888')),
      [[24, 100, 1], [34, 98, 0.7], [136, 101, 0.85]].map(([x, y, scale]) => path('M0 0C-8-8-3-24 0-38C3-24 8-8 0 0Z', placed([x, y], scale))),
    ],
    [
      halo([80, 52], 34),
      sea(84),
      path('M80 20C96 36 104 58 104 76H80Z', panel(0.8, '#999')),
      path('M77 28C70 48 62 64 52 76H77Z', panel(0.8, '#555')),
      path('M50 80H112C106 90 98 92 92 92H66C58 92 53 86 50 80Z'),
      line('M79 80V13L88 16 79 19', 1),
      [gull([24, 36], 1), gull([34, 24], 0.7), gull([138, 60], 0.8)],
    ],
    [halo([80, 46], 28), el('g', placed([80, 46], 1, 42), crescent(21)), sea(86), stars([88, 38, 5], [24, 26, 4], [134, 56, 5], [34, 62, 3], [126, 20, 2.6], [14, 50, 2])],
    bells(),
    [
      halo([80, 44], 26),
      path('M-4 92L30 50 46 68 80 28 112 70 130 54 164 92Z', panel(0.9, '#333')),
      path('M80 28L96 49 88 46 84 55 77 46 66 52 70 40ZM30 50L39 60 32 58 27 64 22 60ZM130 54L139 64 131 62 123 60Z'),
      el('g', { fill: '#aaa' }, whip('M80 56C76 68 84 78 78 92', 1.6), whip('M96 60C98 72 106 80 108 92', 1.2), whip('M62 60C58 72 52 80 46 92', 1.2)),
      sea(92),
      [gull([22, 26], 0.9), gull([138, 34], 0.7)],
    ],
  ];
  for (const [tint, drawing] of drawings.entries()) saveMask(`blank-${tint}`, [160, 120], drawing.flat());
}

for (const draw of [wingedLetter, stamp, blanks]) draw();
