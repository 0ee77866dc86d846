// The morning paper, the week's score and the forecast.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { arc, disc, mirrored, ORIGIN, path, pen, placed, sprout, star, studs, wheel } from '../ornaments/kit.mjs';
import { line, nib, panel, stalk } from '../rooms/shared.mjs';
import { d, el, polar, times } from '../svg.mjs';
import { about, BARE, cloud, HATCHED, ring, saveCut, stars, swallow } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

function sunrise() {
  const rays = times(29, (index) => {
    const degrees = (index - 14) * 6;
    return d`M${polar(ORIGIN, 35, degrees - 1.4)}L${polar(ORIGIN, index % 2 ? 56 : 72, degrees)} ${polar(ORIGIN, 35, degrees + 1.4)}Z`;
  });
  saveCut(
    'sunrise',
    [320, 92],
    about([160, 74], path(rays.join('')), path('M-31 0A31 31 0 0 1 31 0Z', panel(1.2)), path('M-26 0A26 26 0 0 1 26 0Z')),
    mirrored('side', 160, cloud([252, 74], 0.9), cloud([288, 74], 0.56, HATCHED), line('M160 74.4H318', 1.2), times(4, (row) => whip(d`M160 ${78 + row * 3.6}C170 ${78 + row * 3.6} 180 ${78 + row * 3.6} ${236 - row * 17} ${78 + row * 3.6}`, 1.5))),
    [swallow([58, 24], 0.6, -24), swallow([28, 38], 0.4, -14), swallow([264, 20], 0.46, -30)],
  );
}

function score() {
  const stem = spine('M168 80C196 92 214 62 244 64S276 78 296 62');
  const half = [
    tendril('M160 76C196 74 194 48 180 32C172 22 176 8 186 8', 6, 8),
    stalk(stem, 2),
    sprout('leaf', stem, [[0.34, -40, 0.8], [0.48, 44, 0.75], [0.66, -44, 0.8]]),
    sprout('bud', stem, [[0.99, 0, 0.7]]),
    line('M160 24H176M160 86H174', 2.4),
    line('M160 24V84M164.5 24V74M169 24V73', 0.7),
    path('M160 74H166Q164 82 170 86H160Z'),
    stars([222, 34, 5], [256, 28, 3]),
  ];
  saveCut('lyre', [320, 92], mirrored('half', 160, half.flat()), star([160, 11], 7));
  const clef = nib(
    'M21 75C12 71 15 59 24 59C37 59 39 81 22 81C6 81 1 63 13 50C21 41 29 35 28 22C27 8 17 14 18 30C19 46 25 72 27 90C28 102 14 103 12 95',
    [[0, 0.6], [0.1, 4.4], [0.23, 1.3], [0.38, 5], [0.52, 1.6], [0.57, 3], [0.66, 1.5], [1, 1.5]],
    150,
  );
  saveCut('clef', [40, 112], clef, disc([16, 94], 4.4));
  const head = el('ellipse', { rx: 7.6, ry: 5.2, ...placed([10, 42], 1, -22) }) + line('M16.6 40V4', 1.3);
  saveCut('note-full', [20, 84], head);
  saveCut('note-open', [20, 84], head, el('ellipse', { rx: 6, ry: 2.5, ...placed([10, 42], 1, -34), ...BARE }));
}

/** @type {(at: Point, scale: number, id: string) => string} */
const sun = (at, scale, id) => el('g', placed(at, scale), ring(12, 1.4), disc(ORIGIN, 9), wheel(id, 8, path('M-2-15Q-3-21 1-28Q0-21 2-15Z'), line('M6-14.5L8.4-20.4', 1)));

function weather() {
  const flake = line('M0-6V6M-5.2-3L5.2 3M-5.2 3L5.2-3', 1);
  const skies = [
    [sun([36, 32], 1, 'sun')],
    [cloud([45, 34], 0.7, HATCHED), cloud([33, 48], 0.95)],
    [cloud([36, 38], 1), ...times(5, (index) => line(d`M${20 + index * 9} 44l${index % 2 ? '-5 15' : '-3 9'}`, 1.4))],
    [cloud([36, 38], 1, HATCHED), path('M36 40L28 53H35L31 64 45 49H38L43 40Z')],
    times(5, (row) => line(d`M${row % 2 ? 14 : 8} ${15 + row * 9}q6-5 12 0t12 0 12 0 12 0`, row % 2 ? 0.9 : 1.7)),
    [cloud([36, 38], 1), about([19, 49], flake), about([36, 55], flake), about([53, 49], flake)],
  ];
  saveCut('skies', [432, 64], skies.map((sky, index) => about([index * 72, 0], sky)));
  const dial = [
    ring(56, 2.4),
    studs({ radius: 52, count: 64, colour: '#fff', width: 1.6 }),
    ring(48.5, 0.7),
    studs({ radius: 43, count: 50, colour: '#fff', width: 5, length: 0.6, reach: 130 }),
    studs({ radius: 41, count: 10, colour: '#fff', width: 9, length: 1.5, reach: 130 }),
    arc(32, 130, pen('#fff', 0.6)),
    disc(ORIGIN, 17, panel(0.6, HATCHED)),
    el('g', placed(ORIGIN, 1, 48), path('M0-44L3.4 0 1 24H-1L-3.4 0Z'), disc([0, 27], 3.6, pen('#fff', 1.6)), disc(ORIGIN, 4.6, panel(1.6))),
  ];
  const gust = [tendril('M222 92C250 104 268 80 296 90', 2.2, -10), tendril('M214 104C236 114 254 104 270 108', 1.5, 6)];
  saveCut('barometer', [320, 132], about([160, 73], dial), disc([160, 9], 7, pen('#fff', 1.8)), mirrored('gust', 160, gust), about([20, 10], skies[2]), sun([264, 44], 1, 'fair'));
}

export function drawDaily() {
  for (const draw of [sunrise, score, weather]) draw();
}
