// The poem's crescent, the shrine gate, the anniversary's arms and the theatre.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { fox } from '../ornaments/fox.mjs';
import { crescent, disc, mirrored, ORIGIN, path, pen, placed, star, studs, use, wheel } from '../ornaments/kit.mjs';
import { line, panel, pearls, stalk } from '../rooms/shared.mjs';
import { d, el, times } from '../svg.mjs';
import { about, BARE, cloud, gouge, HATCHED, laurel, ring, rose, saveCut, stars } from './shared.mjs';
import { FOX } from './trim.mjs';

function moonAndPlum() {
  const blossom = el('g', { id: 'plum' }, wheel('petal', 5, disc([0, -4.6], 3.7, panel(0.7))), disc(ORIGIN, 3.4, BARE), studs({ radius: 2.6, count: 7, colour: '#fff', width: 1 }), disc(ORIGIN, 1));
  saveCut(
    'crescent',
    [220, 150],
    el('defs', {}, blossom),
    about([96, 72], ring(66, 0.5), studs({ radius: 61, count: 80, colour: '#fff', width: 1.2 }), el('g', placed(ORIGIN, 1, 52), crescent(54))),
    stalk(spine('M218 142C190 134 180 112 152 110S122 100 108 88'), 4),
    whip('M184 124C184 104 176 94 182 70', 2.6),
    whip('M150 110C146 96 150 86 146 76', 1.8),
    [[182, 92, 1.15], [130, 104, 1.1], [166, 117, 1.3], [147, 80, 0.85], [202, 132, 0.9]].map(([x, y, scale]) => use('plum', placed([x, y], scale, x))),
    [disc([182, 69], 2.6), disc([108, 88], 2.4)],
    stars([112, 54, 8], [186, 28, 5], [16, 132, 4], [202, 52, 3]),
  );
}

function torii() {
  const half = [
    path('M140 14Q196 14 220 3L215 17Q190 24 140 24ZM140 26H204L202 32H140ZM140 46H208V53H140ZM178 30H187L191 118H180ZM140 30H145V48H140ZM177 114H194V124H177Z'),
    line('M140 70Q162 70 180 58', 3),
    path('M157 70h5l-2 7h4l-2 7h4l-3 9-4-1 1-5h-4l2-7h-4Z', panel(0.7)),
    cloud([244, 76], 0.72),
    el('g', placed([200, 72], 0.55), fox(FOX)),
    line('M140 124H276M140 129H232', 1),
    star([242, 30], 4),
  ];
  saveCut('torii', [280, 132], path('M112 124A28 28 0 0 1 168 124Z', panel(0.9, HATCHED)), mirrored('half', 140, half));
}

function arms() {
  const shield = 'M0-54Q22-44 46-54C42-30 50-6 44 16C38 40 16 52 0 64C-16 52-38 40-44 16C-50-6-42-30-46-54Q-22-44 0-54Z';
  const crown = [path('M0-60H24L32-84 18-72 14-88 6-73 0-94Z'), disc([33, -87], 2.6), disc([14.5, -91], 2.4), line('M0-57H23', 1.6)];
  saveCut(
    'arms',
    [260, 200],
    about(
      [130, 104],
      mirrored('half', 0, laurel(78, 10, 1.05), crown, tendril('M0 80C24 96 60 94 92 80', 2.4, -10), star([108, -30], 6)),
      disc([0, -98], 3),
      path(shield, panel(2.4)),
      path(shield, { transform: 'scale(.89)', ...pen('#fff', 0.7) }),
      path('M-40.6-48Q-20-39 0-48Q20-39 40.6-48L39.8-20H-39.8Z'),
      [-23, 0, 23].map((x) => star([x, -32], x ? 6.5 : 9, BARE)),
      el('g', placed([-35, -20], 0.68), fox(FOX)),
      disc([0, 80], 14, BARE),
      rose([0, 80], 13),
    ),
  );
}

function curtain() {
  const half = [
    path('M214 14H340V150H306C306 128 312 112 320 98C270 92 226 60 214 14Z'),
    gouge(times(6, (fold) => d`M${228 + fold * 18} 16C${236 + fold * 16} 56 ${282 + fold * 9} 86 ${323 + fold * 2.4} 96`).join('') + 'M324 104Q314 124 314 150M329 104Q324 124 324 150M334 104V150', 0.9),
    gouge('M316 99L340 101', 4),
    pearls('M210 22C224 64 268 96 314 101', 2.4, 5),
    times(3, (swag) => about([170 + swag * 57, 0], path('M0 0H57V14Q28 42 0 14Z', { stroke: '#000', 'stroke-width': 1.2 }), gouge('M3 10Q28 32 54 10M6 7Q28 21 51 7', 0.7))),
    path('M170 0H340V5H170Z'),
    line('M170 143H304M170 148H304', 1),
    times(4, (lamp) => path(d`M${182 + lamp * 30} 143a6 6 0 0 1 12 0Z`)),
    stars([226, 88, 6], [256, 112, 3.6]),
  ];
  saveCut('curtain', [340, 150], about([170, 96], studs({ radius: 47, count: 48, colour: '#fff', width: 12, length: 0.6, reach: 130 }), ring(38, 0.7)), el('g', placed([134, 68], 0.78), fox(FOX)), mirrored('half', 170, half.flat()));
}

export function drawSurprise() {
  for (const draw of [moonAndPlum, torii, arms, curtain]) draw();
}
