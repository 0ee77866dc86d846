// The memory room: a cabinet of keepsakes, and the ironwork and wax on its cards.
import { poseAt, spine, taper, tendril, whip } from '../ornaments/curves.mjs';
import { disc, mirrored, ORIGIN, path, pen, placed, sprout, star, studs, use, wheel } from '../ornaments/kit.mjs';
import { d, el, polar, times } from '../svg.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, saveMask, stalk } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

const FORGET_ME_NOT = el(
  'g',
  { id: 'flower' },
  disc(ORIGIN, 6.6, { fill: '#000' }),
  wheel('lobe', 5, path('M0-2.3C-5.6-4.6-3-8.4 0-8.4S5.6-4.6 0-2.3Z', { fill: '#ddd' })),
  disc(ORIGIN, 1.3),
);

function rosebud() {
  saveMask('rosebud', [32, 32], el('g', placed([16, 26.6]), ROSEBUD, path('M-1.1 0H1.1Q.8 3 1.6 5H-.6Q-1.3 3-1.1 0Z')));
}

function hinge() {
  // Each scroll is stroked as well, so that its hair ends survive at half size.
  const scrolls = el(
    'g',
    panel(1.1, '#fff'),
    tendril('M7 55C24 54 38 42 36 27C35 19 29 15 24 16', 3.6, -10),
    tendril('M13 55C20 49 8 42 10 29C11 20 18 16 17 9', 1.9, -4.4),
    whip('M26 58.6C34 57 41 52 43 44', 2),
  );
  const half = [
    scrolls,
    path('M5 60.2V51C10 53 16 53 22 52.6Q22 57 34 58.2C36 54.6 40 55 42 57.4Q44 59.4 48 60.2Z'),
    path('M0 31H6V49.4H0ZM0 51H6V60.2H0ZM0 29.4Q0 27 2 26.4C-1 23 1 21 3 15C5 21 7 23 4 26.4Q6 27 6 29.4Z'),
  ];
  const rivets = [disc([11.5, 60], 2), disc([20, 60], 1.3), disc([38.6, 60], 1.4)];
  saveMask('hinge', [48, 120], el('g', { id: 'half' }, half), use('half', { transform: 'matrix(1 0 0 -1 0 120)' }), el('g', { fill: '#000' }, rivets));
}

function seal() {
  const radii = [30.4, 31.4, 29, 31, 31.2, 29.2, 28.6, 32, 32, 28.6, 30.4, 31.2, 28.8, 31, 31.6, 30.2, 30.8, 28.8];
  const rim = radii.map((radius, index) => polar([32, 32], radius, index * 20));
  /** @type {(index: number) => Point} */
  const between = (index) => {
    const [from, to] = [rim[index % rim.length], rim[(index + 1) % rim.length]];
    return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  };
  saveMask(
    'seal',
    [64, 64],
    path(d`M${between(rim.length - 1)}${rim.map((point, index) => d`Q${point} ${between(index)}`).join('')}Z`),
    disc([32, 32], 22.6, pen('#777', 1.3)),
    el('g', { fill: '#b4b4b4' }, whip('M6.6 26C9 16 17 8.6 27 6.6', 1.3), whip('M57 39C55 46 50 52 44 55', 1)),
  );
}

/** @type {(...list: [x: number, y: number, scale: number][]) => string[]} */
const flowers = (...list) => list.map(([x, y, scale]) => use('flower', placed([x, y], scale, (x * 37) % 72)));

function growth() {
  const long = spine('M346 112C366 84 398 92 416 122S462 172 500 150S548 118 570 128');
  const tall = spine('M350 110C376 96 366 62 392 46C402 40 412 42 420 36');
  const middle = spine('M402 104C424 128 456 112 466 92S480 70 488 66');
  const low = spine('M361 160C390 152 396 180 416 190S446 194 456 190');
  // A forget-me-not uncoils as it opens, so the buds dwindle towards the tip.
  const coil = spine('M478 158C504 156 520 132 518 110C517 100 522 92 531 92', 11, 0.7);
  return [
    [stalk(long, 2.6), stalk(tall, 1.8), stalk(middle, 1.7), stalk(low, 1.7), taper(coil, 1.4)],
    tendril('M424 134C440 158 470 156 471 138', 1.6, -13),
    tendril('M371 80C378 64 402 58 410 70', 1.3, 10),
    tendril('M492 154C510 146 530 152 530 166', 1.3, 10),
    tendril('M392 170C402 184 402 200 390 204', 1.2, 8),
    sprout('leaf', long, [[0.27, 34, 1.05], [0.52, 36, 1.1], [0.8, -24, 0.8], [0.84, 44, 0.8]]),
    sprout('leaf', tall, [[0.52, -32, 1], [0.74, -44, 0.85]]),
    sprout('leaf', middle, [[0.42, -52, 1.1], [0.6, 36, 1], [0.72, -34, 0.85]]),
    sprout('leaf', low, [[0.48, -46, 0.95], [0.62, 30, 0.85]]),
    [tall, middle].flatMap((stem) => sprout('bud', stem, [[0.99, 0, 0.95]])),
    sprout('bud', long, [[0.995, 0, 0.7]]),
    times(5, (index) => disc(polar(poseAt(coil, 0.74 + index * 0.05).at, -3, poseAt(coil, 0.74 + index * 0.05).heading + 90), 2.4 - index * 0.32)),
    flowers([514, 128, 1], [524, 115, 0.8], [513, 103, 0.72], [458, 188, 1], [472, 194, 0.75], [473, 180, 0.6]),
    [disc([483, 188], 1.7), disc([489, 186], 1.1)],
  ].flat();
}

function cabinet() {
  const lid = [
    path('M300 16C310 34 358 30 358 76V100H300', panel(1.5)),
    line('M300 26C312 40 352 38 352 76V100', 0.6),
    tendril('M346 44C336 36 326 32 326 23', 1.3, 6.5),
    tendril('M320 97C338 95 348 82 346 70', 1.1, -6),
    path('M300 100H358L368 113H300', panel(1)),
  ];
  const drawers = [124, 149].map((y) => path(`M320 ${y}h36v20h-36Z`, panel(0.9)) + line(`M323 ${y + 3}h30v14h-30Z`, 0.4, 0.7) + disc([338, y + 8], 1.5) + line(`M333.5 ${y + 9}a4.5 4.2 0 0 0 9 0`, 0.9));
  const body = [
    path('M300 119H364C361 136 361 156 366 174H300', panel(1.4)),
    path('M300 113H369Q372 116 369 119H300M300 174H370Q374 177 370 180H300', panel(1.2)),
    pearls('M303 116H368M303 177H370', 2, 6),
    drawers,
    line('M300 124C304 130 315 130 315 142V169H300', 0.9),
    path('M366 180C374 190 358 198 366 206Q369 208 372 206Q370 212 363 210C352 206 360 190 342 186C326 183 312 184 300 190V180', panel(1.1, '#333')),
  ];
  const key = [
    line('M300 188V199', 0.8),
    mirrored('bow', 300, disc([304.4, 207], 3.6, pen('#fff', 1.3))),
    disc([300, 201], 3.4, pen('#fff', 1.3)),
    line('M300 210V236M297.4 214.4H302.6M298.2 217.4H301.8', 1.7),
    path('M300 227H308V229.6H305V231.6H308V234.4H300Z'),
  ];
  saveMask(
    'cabinet',
    [600, 240],
    el('defs', {}, LEAF, ROSEBUD, FORGET_ME_NOT),
    mirrored('half', 300, lid, growth(), body.flat(), flowers([348, 103, 0.95], [332, 106, 0.7], [317, 107, 0.55])),
    el('g', placed([300, 68]), disc(ORIGIN, 24, pen('#fff', 0.6)), studs({ radius: 27.5, count: 36, colour: '#fff', width: 1.6 })),
    rose([300, 68], 19),
    flowers([300, 106, 0.8]),
    star([300, 8], 7),
    disc([300, 145], 3.2),
    path('M299 146H301L303 157H297Z'),
    key,
  );
}

export function drawMemory() {
  for (const draw of [rosebud, hinge, seal, cabinet]) draw();
}
