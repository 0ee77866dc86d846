// The heartbeat room: the signs of its score, a lyre, and the land under its sky.
import { poseAt, spine, taper, tendril, whip } from '../ornaments/curves.mjs';
import { disc, mirrored, path, pen, placed, sprout, star, use } from '../ornaments/kit.mjs';
import { d, el, save, seeded, times } from '../svg.mjs';
import { LEAF, line, nib, panel, pearls, rose, saveMask } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** About the origin, 20 long, with one edge turned over. */
const PETAL = 'M-2 10C-3 6-9 3-8.6-3C-8-8-3-11 2-9.6C6-10 10-7 9-2C8 4 2 8-2 10Z';
const PETAL_FOLD = 'M-2 10C2 8 8 4 9-2C9.6-5 8.4-7.6 6-8.9C6-2 1 2-2 10Z';

/** Both clefs are drawn for stave lines at 30, 45, 60, 75 and 90. */
function clefs() {
  const treble = nib(
    'M18.4 84.6C10.6 80.6 12 67.4 23 67C31.6 66.7 36.8 72.4 36.8 78.6C36.8 86 30.6 90.8 22 90.8C11.4 90.8 3.2 83 3.2 72C3.2 61.6 10.6 54.4 17.6 47.6C24.4 41 29.4 35 29.4 25C29.4 18 27.6 11.6 25.2 11.6C22 11.6 17.4 19 17.4 28C17.4 33 18.4 38.6 19.6 46C22 61 25.4 82 27.8 97C29.4 107 25 113 18.6 113C13.6 113 9.8 110 9.8 105.4',
    [[0, 0.6], [0.085, 5], [0.125, 4.4], [0.195, 1.5], [0.25, 1.6], [0.385, 6], [0.43, 5], [0.51, 1.8], [0.545, 3.8], [0.58, 3.2], [0.64, 1.6], [0.9, 1.8], [1, 1.6]],
    320,
  );
  saveMask('treble', [40, 120], treble, disc([14.4, 104.8], 5.4));
  const bass = 'M1.4 44C1.4 35.6 7.6 29.6 15.6 29.6C25 29.6 31 36.4 31 46C31 62 17 74.6 1.6 82.4L.8 81C14 72.6 23.4 62 23.4 46C23.4 37 20.4 31.6 14.6 31.6C9.6 31.6 5.6 35 4.6 40.6Z';
  saveMask('bass', [40, 120], path(bass), disc([7, 45], 5.7), disc([36.2, 37.5], 2.8), disc([36.2, 52.5], 2.8));
}

function brace() {
  const half = 'M15 .4C6 10 3.4 22 4.6 38C5.6 52 9 66 8 79C7.3 88 4.6 95 .6 100C8 94 12.6 85 13 72C13.3 59 9.8 45 9 32C8.3 20 10 9 15.5 .9Z';
  saveMask('brace', [16, 200], path(half, { id: 'half' }), use('half', { transform: 'matrix(1 0 0 -1 0 200)' }));
}

function lyre() {
  const staves = times(5, (index) => {
    const step = index - 2;
    return d`M302 ${160 + step * 0.3}C346 ${182 + step} ${384 + step * 3} ${156 + step * 3} ${412 + step * 3} ${126 + step * 5}C${438 + step * 3} ${98 + step * 7} 466 ${90 + step * 7.5} 502 ${102 + step * 7.5}C538 ${114 + step * 7.5} 564 ${118 + step * 7.5} 598 ${104 + step * 7.5}`;
  });
  const vine = spine('M314 148C356 144 384 116 392 90S414 56 432 56');
  const half = [
    path(staves.join(''), pen('url(#fade)', 0.9)),
    taper(vine, 1.7),
    tendril('M380 114C390 102 408 104 412 92', 1.1, -8),
    tendril('M330 168C366 174 392 154 412 158C420 160 424 165 424 170', 1.5, 10),
    sprout('leaf', vine, [[0.54, -34, 0.9], [0.76, -38, 0.85], [0.82, 40, 0.75], [0.99, 0, 0.8]]),
    use('leaf', placed([380, 163.6], 0.85, 112)),
    tendril('M358 50C338 36 338 16 352 13', 3, 9),
    line('M306 60V144M312 60V140', 0.6),
    nib('M300 166C314 142 366 118 366 70C366 46 350 35 334 35C316 35 304 44 300 54', [[0, 2], [0.48, 10], [0.8, 4], [1, 0.8]], 70),
    path('M338 127C355 111 366 94 366 70C366 62 364 56 361 51', { ...pen('#000', 2.4), 'stroke-linecap': 'round', 'stroke-dasharray': '0 6' }),
    tendril('M314 140C332 124 352 106 350 86', 1.7, -11),
    line('M300 60H378', 2.4),
    [disc([380, 60], 3.2), disc([386, 60], 1.6), disc([306, 60], 2.1), disc([312, 60], 2.1)],
    path('M300 164H305C304 176 312 182 326 185H300', panel(1, '#555')),
    line('M300 186H330M300 192H338', 1.4),
    pearls('M302.5 189H330', 1.7, 5),
  ];
  /** @type {[x: number, y: number, scale: number, turn: number][]} */
  const petals = [[474, 56, 0.7, 50], [518, 60, 0.55, 130], [556, 72, 0.4, 20], [468, 142, 0.65, 240], [510, 156, 0.45, 300]];
  // Notes are placed in pairs but never reflected, or they would read backwards.
  const notes = [[0.5, 1], [0.62, 2], [0.74, 1], [0.86, 3]].flatMap(([fraction, stave]) => {
    const [x, y] = poseAt(spine(staves[stave]), fraction).at;
    return [x, 600 - x].map((at) => use('note', placed([at, y])));
  });
  const fade = el('linearGradient', { id: 'fade' }, el('stop', { offset: 0.7, 'stop-color': '#ddd' }), el('stop', { offset: 1 }));
  const note = el('g', { id: 'note' }, el('ellipse', { rx: 4.4, ry: 3, transform: 'rotate(-22)' }), line('M3.7-1V-22', 0.9), path('M3.7-22C5-17 12-16 9-7C9.6-13 6-15 3.7-16Z'));
  saveMask(
    'lyre',
    [600, 200],
    el('defs', {}, LEAF, fade, note, el('g', { id: 'petal', transform: 'scale(.8 1.2)skewX(-14)' }, path(PETAL, { fill: '#999' }), path(PETAL_FOLD, { fill: '#ccc' }))),
    mirrored('half', 300, half.flat(), petals.map(([x, y, scale, turn]) => use('petal', placed([x, y], scale, turn)))),
    line('M300 54V146', 0.6),
    disc([300, 60], 2.1),
    rose([300, 152], 15),
    star([300, 24], 9),
    notes,
  );
}

function drift() {
  const random = seeded(5);
  const shapes = [
    [PETAL, PETAL_FOLD],
    ['M-2 11C-9 4-9-7 0-11C3-12 7-10 7-6C7 1 0 4-2 11Z', 'M-2 11C-9 4-9-7 0-11C-4-5-4 3-2 11Z'],
    ['M-11 2C-7-7 4-9 11-3C9 5-3 9-11 2Z', 'M-11 2C-3 9 9 5 11-3C5 2-3 4-11 2Z'],
  ].map((layers, kind) => el('g', { id: `petal${kind}` }, path(layers[0], { opacity: 0.75 }), path(layers[1])));
  // A slanted lattice spreads evenly when tiled, and no petal reaches an edge.
  const petals = times(12, (index) => {
    /** @type {Point} */
    const at = [24 + index * 39.2, 24 + ((index * 5 + 2) % 12) * 39.2];
    const nudged = at.map((value) => Math.min(462, Math.max(18, value + (random() - 0.5) * 56)));
    return use(`petal${index % 3}`, { ...placed([nudged[0], nudged[1]], 0.8 + random() * 0.55, random() * 360), opacity: 0.14 + random() * 0.08 });
  });
  save('art/rooms/petals.svg', [480, 480], el('defs', {}, shapes), el('g', { fill: '#b87888' }, petals));
}

function horizon() {
  // The ridge is level at both edges, and equally high, so that the tiles meet.
  const ridge = 'M0 132C50 132 80 118 130 118S200 134 260 134S330 112 380 112S450 136 500 136S570 104 630 104S740 132 800 132';
  const land = spine(ridge);
  /** @type {(x: number) => Point} */
  const ground = (x) => [x, (land.find(({ at }) => at[0] >= x) ?? land[0]).at[1] + 1.5];
  const cypress = 'M-1.4 2V-4C-8-6-9.6-16-8-25C-8.6-32-6-37-5.4-44C-4.6-54-.6-60 1-72C2-63 5-57 5-49C7.4-43 6.6-37 8-31C10-18 8.6-6 1.4-4V2Z';
  const trees = [[98, 0.7], [116, 1.15], [135, 0.88], [226, 0.45], [239, 0.6], [548, 0.5], [564, 0.72], [690, 0.95], [707, 0.66], [750, 0.4]];
  const observatory = [
    path('M-22 4V-24H-25V-27H25V-24H22V-15H33L41-9H39V8ZM-21-28A21 21 0 0 1 21-28ZM-1-48 0-58 1-48Z'),
    path('M-3-32-7-48-15-46-12-32ZM-3.5-6V-15A3.5 3.5 0 0 1 3.5-15V-6ZM-15-11V-16A2 2 0 0 1-11-16V-11ZM11-11V-16A2 2 0 0 1 15-16V-11Z', { fill: '#000' }),
    path('M-5-36-8-33-28-51-23.4-56ZM-28.6-49.6-22-56.6-24-58.4-30.6-51.4Z'),
  ];
  const fox = [
    path('M-9 1C-14-6-11-15-4-21C-2-23-1.4-25-2-27.6C-5-28-9-29.6-11.4-32.4C-8.6-33.4-6-33.4-3.6-33C-5.6-35-7-37.6-7.4-40.4C-4-39.8-1-38.4 1-36.6C3-37.6 5-37.6 6.6-37.8L13.4-41.4Q14.8-41 14.2-39.6C12.4-35 9.4-32.6 8.6-29C11.4-24 10-19 7.6-14.6L7-2Q10-2 10 1H3.6L3-9Q1.4-5 1-2.4Q3-1.6 3 1Z'),
    path('M-8 0C-22 1-33-4-33-15C-33-21-29-24-30.6-30C-23-26-19.6-21-19.6-15C-19.6-9-16-5-8-4Z'),
  ];
  const grass = [300, 334, 412, 470].map((x) => el('g', placed(ground(x)), whip('M0 1C0 -3 -1 -6 -4 -8', 1.2), whip('M1 1C1 -4 2 -8 4 -11', 1.2)));
  saveMask(
    'horizon',
    [800, 160],
    el('defs', {}, path(cypress, { id: 'cypress' })),
    path(`${ridge}V160H0Z`),
    trees.map(([x, scale]) => use('cypress', placed(ground(x), scale))),
    el('g', placed(ground(628)), observatory),
    el('g', placed(ground(382), 0.9), fox),
    grass,
  );
}

export function drawHeartbeat() {
  for (const draw of [clefs, brace, lyre, drift, horizon]) draw();
}
