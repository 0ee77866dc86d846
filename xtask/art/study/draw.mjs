// Redraws the bookcase, its bindings and the catalogue's brass: `node xtask/art/study/draw.mjs`.
import { spine, taper, tendril } from '../ornaments/curves.mjs';
import { crescent, disc, mirrored, ORIGIN, path, pen, placed, sprout, star, stencil, studs, use, wheel } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, stalk } from '../rooms/shared.mjs';
import { el, save } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** @type {(name: string, size: Point, ...children: (string | string[])[]) => void} */
const saveMask = (name, size, ...children) => save(`art/study/${name}.svg`, size, stencil(size, ...children));

const PEDIMENT = 'M300 8C352 8 366 40 404 62S500 78 540 96C556 104 570 116 596 118V130H300Z';

function owl() {
  const half = [
    path('M0-27C6-28 11-29 17-36C19-28 20-22 18-14C26 0 20 20 7 30H0', panel(1.2, '#222')),
    path('M18-12C25 2 20 19 8 29C12 16 8 0 18-12Z', { fill: '#aaa' }),
    disc([8.4, -16], 7.6, panel(1)),
    disc([8.4, -16], 3.2),
    line('M0-18C2-26 10-27 17-35M0 2q3 0 4-3q2 3 5 1M0 6q2 5 6 1M0 16q3 0 4-3M0 20q2 4 5 0M4 30v4M7 30v4', 0.9),
    path('M0-13H2.6L0-5Z'),
    path('M0 38C10 32 22 32 34 34L38 42C24 39 10 40 0 45Z', panel(1, '#555')),
  ];
  return el('g', placed([300, 66]), mirrored('owl', 0, half));
}

function pediment() {
  const stem = spine('M338 112C366 118 374 84 402 88S446 118 476 110S512 102 528 110');
  const half = [
    line('M300 9C352 9 366 41 404 63S500 79 540 97C556 105 570 117 595 119V130', 1.8),
    line('M300 16C348 16 362 47 400 69S498 85 537 103C548 109 556 116 568 121', 0.6),
    line('M300 122H595', 0.7),
    pearls('M303 126H594', 2.2, 6),
    stalk(stem, 2.4),
    tendril('M360 108C378 96 380 72 366 64', 1.8, -10),
    tendril('M412 91C424 98 420 114 406 115', 1.5, 9),
    tendril('M456 111C472 112 480 102 476 95', 1.2, -6),
    sprout('leaf', stem, [[0.18, 60, 0.85], [0.34, -34, 0.75], [0.5, -44, 0.95], [0.78, 26, 0.7], [0.8, -30, 0.7]]),
    sprout('bud', stem, [[0.99, 0, 0.7]]),
  ];
  const halo = el('g', placed([300, 64]), disc(ORIGIN, 39, pen('#fff', 0.6)), studs({ radius: 43, count: 44, colour: '#fff', width: 1.7, reach: 135 }));
  saveMask('pediment', [600, 130], el('defs', {}, LEAF, ROSEBUD), mirrored('half', 300, half.flat()), halo, owl());
  saveMask('pediment-board', [600, 130], mirrored('half', 300, path(PEDIMENT, { stroke: '#fff' })));
}

function carving() {
  // One bay of a shelf: 200 of air over a plank of 24, so that it repeats with the rows.
  const scroll = [tendril('M40 213C48 205 58 220 68 215', 1.5, -4.6), use('leaf', placed([50, 211], 0.45, 64))];
  saveMask('plank', [80, 224], el('defs', {}, LEAF), line('M0 200.6H80M0 223.4H80', 1.2), line('M0 203.4H80M0 220.6H80', 0.4), mirrored('half', 40, scroll), star([40, 212], 5), disc([0, 212], 1.6), disc([80, 212], 1.6));
  const stem = spine('M9 56C15 46 15 38 9 28S3 10 9 0');
  saveMask('pilaster', [18, 56], el('defs', {}, LEAF), line('M9 56C15 46 15 38 9 28S3 10 9 0', 0.9), sprout('leaf', stem, [[0.12, -44, 0.6], [0.62, 44, 0.6]]), disc([14, 27], 1), disc([4, 54], 1));
}

function tooling() {
  const devices = [
    [rose([22, 17], 7.5)],
    [el('g', placed([22, 17], 1, 35), crescent(6.5))],
    [el('defs', {}, LEAF), mirrored('pair', 22, use('leaf', placed([22, 24], 0.55, 48))), path('M22 9C26 15 25 19 22 23C19 19 18 15 22 9Z')],
    [el('g', placed([22, 17]), wheel('ray', 8, path('M0-2L1.8-5 0-8-1.8-5Z')))],
  ];
  for (const [index, device] of devices.entries()) saveMask(`tooling-${index}`, [44, 26], line('M0 3H44', 1.3), line('M0 6H44', 0.5), device, disc([8, 17], 0.9), disc([36, 17], 0.9));
  saveMask('bands', [44, 16], line('M0 3H44M0 12H44', 1), pearls('M2 7.5H44', 1.8, 5));
}

function candle() {
  saveMask(
    'candle',
    [70, 130],
    el('g', placed([35, 28]), disc(ORIGIN, 20, { fill: '#222' }), studs({ radius: 25, count: 28, colour: '#aaa', width: 4, length: 0.7, reach: 140 })),
    path('M36 12C36 22 42 26 41 33C40 41 29 41 29 32C29 24 34 21 36 12Z'),
    line('M35 38V46', 1),
    path('M29 45Q35 48 41 44V92H29Z', panel(1, '#777')),
    mirrored('stick', 35, path('M35 92H48Q46 99 38 100C37 106 43 108 39 113C38 122 52 123 58 129H35Z')),
    tendril('M42 120C56 122 66 112 61 104', 2.2, -7),
  );
}

function pull() {
  const half = [path('M50 4H70C76 4 78 8 74 11C72 24 60 27 50 27V22C60 22 67 19 68 10H50Z'), tendril('M72 7C80 11 90 12 94 8', 2, -4), disc([72, 7], 1.3, { fill: '#000' })];
  saveMask('pull', [100, 30], mirrored('half', 50, half), star([50, 15], 4));
}

function fleuron() {
  const stem = spine('M60 20C74 30 88 10 108 18');
  const half = [taper(stem, 1.6), tendril('M78 21C88 18 92 12 88 8', 1.1, -4), tendril('M61 20C64 12 70 6 75 9', 1.3, 4), path('M111 19l2-2 2 2-2 2Z')];
  saveMask('fleuron', [120, 30], mirrored('half', 60, half), star([60, 8], 6), disc([60, 25], 1.4));
}

for (const draw of [pediment, carving, tooling, candle, pull, fleuron]) draw();
