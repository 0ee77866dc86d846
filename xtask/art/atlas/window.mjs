// The iron window: its surround, one leaf, and the view for a journey that has no picture.
import { spine, tendril } from '../ornaments/curves.mjs';
import { openRose } from '../ornaments/flora.mjs';
import { arc, crescent, disc, gradient, mirrored, ORIGIN, path, pen, placed, sprout, star, studs, use } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, stalk } from '../rooms/shared.mjs';
import { d, el, polar, save, seeded, times } from '../svg.mjs';
import { saveMask } from './mask.mjs';

const FOLIAGE = el('defs', {}, LEAF, ROSEBUD);

/** The opening is 240 by 360, from (40, 50). */
function surround() {
  const half = [
    line('M281 170V410', 3),
    line('M297 170V410', 1.3),
    pearls('M289 186V402', 2.4, 8),
    path('M279 166H303L300 176H279ZM279 402H301V410H279Z', panel(1.1, '#555')),
    path('M160 411H312Q317 415 312 420H160', panel(1.4, '#444')),
    tendril('M296 421C294 440 268 446 256 436', 2.6, 9),
    tendril('M160 446C176 428 206 424 226 432', 2.4, 8),
    tendril('M164 32C176 14 198 14 208 24', 2.4, 8),
    tendril('M212 43C232 40 252 46 256 58', 1.8, 6),
    tendril('M301 164C314 154 316 136 309 128', 2, -6),
    use('leaf', placed([168, 20], 0.8, 38)),
    disc([160, 452], 2.4),
  ];
  const vault = [arc(121, 90, pen('#fff', 3)), arc(137, 90, pen('#fff', 1.3)), studs({ radius: 129, count: 48, colour: '#fff', width: 2.4, reach: 87 })];
  saveMask('surround', [320, 460], FOLIAGE, el('g', placed([160, 170]), vault), mirrored('half', 160, half), disc([160, 32], 15, panel(1.3)), star([160, 32], 13), star([160, 8], 7));
}

/** The left leaf. The latch is at (120, 220). */
function leaf() {
  const stem = spine('M112 356C108 310 30 320 26 258S66 206 58 170');
  const petals = times(4, (index) => path('M0-40C-24-70-18-98 0-114C18-98 24-70 0-40Z', { ...panel(1.3, index % 2 ? '#222' : '#484848'), transform: d`rotate(${-11.25 - index * 22.5})` }));
  const fan = [...petals, ...times(4, (index) => disc(polar(ORIGIN, 88, -11.25 - index * 22.5), 3)), ...times(3, (index) => disc(polar(ORIGIN, 110, -22.5 - index * 22.5), 1.8))];
  saveMask(
    'leaf',
    [120, 360],
    FOLIAGE,
    el('g', placed([120, 120]), fan, arc(40, 90, pen('#fff', 2)), studs({ radius: 33, count: 18, colour: '#fff', width: 2, reach: 90 }), arc(25, 90, panel(1, '#777'))),
    line('M118.5 1.5A118 118 0 0 0 1.5 120V358.5H118.5ZM0 121H120', 3),
    line('M0 128H120M8 128V352H120', 0.8),
    stalk(stem, 4),
    tendril('M28 270C22 300 20 336 48 341', 2.8, -16),
    tendril('M44 294C30 274 48 254 66 262', 2.2, 13),
    tendril('M44 212C66 196 70 160 92 146C104 140 113 148 112 158', 2.6, 11),
    tendril('M36 222C18 206 14 184 24 176', 1.8, 8),
    sprout('leaf', stem, [[0.12, 50, 1.3], [0.24, 62, 1.2], [0.2, -46, 1], [0.62, 44, 1.1], [0.84, -40, 1.1]]),
    rose([52, 155], 17),
    el('g', placed([120, 220]), disc(ORIGIN, 37, pen('#fff', 1.6)), studs({ radius: 43, count: 36, colour: '#fff', width: 2 })),
  );
}

function view() {
  const random = seeded(11);
  const cream = '#fbeccb';
  const balloon = [
    path('M0 30C-34 4-24-26 0-26S34 4 0 30Z', { fill: '#b4506a' }),
    path('M0 30C-18 2-14-26 0-26S18 2 0 30Z', { fill: cream }),
    path('M0 30C-6 2-5-26 0-26S6 2 0 30Z', { fill: '#c4a060' }),
    path('M-7 24L-3 38M7 24L3 38', pen('#2c2a48', 0.7)),
    path('M-4 37H4L3 43H-3Z', { fill: '#2c2a48' }),
  ];
  save(
    'art/atlas/view.svg',
    [240, 360],
    gradient('linear', { id: 'sky', x2: 0, y2: 1 }, [0, '#232b57'], [0.4, '#6c6494'], [0.72, '#dc9fa0'], [1, '#f8d8a4']),
    path('M0 0H240V250H0Z', { fill: 'url(#sky)' }),
    el('g', { fill: cream }, times(22, () => star([random() * 240, random() * 130], 1 + random() * 2.4)), el('g', placed([92, 66], 1, 40), crescent(15)), disc([120, 232], 46, { opacity: 0.25 }), disc([120, 232], 28)),
    path('M14 176q14-12 26-5q12-13 26 0q14-2 22 7H6ZM150 200q14-11 24-4q14-12 26 0q16-2 26 6H142Z', { fill: cream, opacity: 0.4 }),
    el('g', placed([150, 134]), balloon),
    path('M0 222L30 198 58 222 76 214 120 240 168 216 186 224 214 200 240 220V360H0Z', { fill: '#8a7aa2' }),
    path('M0 244C50 226 90 252 130 246S200 232 240 244V360H0Z', { fill: '#5c6690' }),
    path('M0 284C60 254 140 296 240 264V360H0Z', { fill: '#3d5470' }),
    path('M0 310C70 330 160 290 240 306V360H0Z', { fill: '#263c50' }),
    path('M120 246C96 256 156 262 136 280S56 312 84 360H156C96 322 160 304 156 280S106 256 124 246Z', { fill: '#f0cf9f' }),
    [[54, 326, 1.5], [38, 322, 1.05], [186, 306, 1.1], [172, 276, 0.55], [86, 272, 0.5]].map(([x, y, scale]) => path('M0 0C-9-8-4-26 0-44C4-26 9-8 0 0Z', { fill: '#1a2a3a', ...placed([x, y], scale) })),
  );
}

function lattice() {
  saveMask('lattice', [32, 48], mirrored('half', 16, line('M16 0C16 12 32 12 32 24S16 36 16 48', 0.7)), star([16, 24], 4.5));
}

function trail() {
  const data = 'M20 0C32 20 32 40 20 60S8 100 20 120';
  saveMask('trail', [40, 120], FOLIAGE, line(data, 1.3), sprout('leaf', spine(data), [[0.16, 52, 0.8], [0.38, -40, 0.7], [0.66, -52, 0.8], [0.88, 40, 0.7]]));
}

function latch() {
  saveMask('latch', [48, 48], el('g', placed([24, 24], 0.46), openRose({ deep: '#888', mid: '#c4c4c4', light: '#fff', lead: '#000' }, 2.4)));
}

export function drawWindow() {
  for (const draw of [surround, leaf, latch, view, lattice, trail]) draw();
}
