// A path through misty bamboo, past a stone lantern.
import { times } from '../../svg.mjs';
import { dice, follow, lerp, points, spread, taper, whiplash } from '../curves.mjs';
import { hill, mist, moon } from '../land.mjs';
import { GOLD, IVORY, LAMPLIGHT, contour, downwards, glow, group, line, motif, place, shape, wash, wiped } from '../paint.mjs';
import { fern, lanceLeaf } from '../plants.mjs';

const HAZE = '#d2d6b0';

/** @returns {string} A motif of one side shoot, its leaves hanging in fingers. */
function shoot() {
  const stem = whiplash([0, 0], 48, 170, 60);
  const hand = motif(
    [
      [-38, 2.4],
      [-6, 3.1],
      [28, 2.7],
      [62, 2],
    ].map(([turn, size]) => place(motif(shape('M0 0C-3-5-2-13 1-22C2-14 3-6 0 0')), [0, 0], { turn, size })),
  );
  return motif(
    shape(taper(stem, 3, 1)),
    [0.35, 0.68, 1].map((t, index) => place(hand, follow(stem, t).at, { turn: [150, 70, 125][index], size: lerp(0.75, 1, t) })),
  );
}

/** @returns {string} A motif of one culm, 1800 tall and slightly bowed. */
function culm() {
  const joint = motif(
    shape('M-14 0Q-10-70-14-142Q0-138 14-142Q10-70 14 0Q0 4-14 0'),
    shape('M-8-8Q-5-70-8-132h4Q-2-70-4-8z', IVORY, { opacity: 0.22, stroke: 'none' }),
    line('M-15-1Q0 4 15-1', GOLD, 2),
  );
  return motif(times(13, (index) => place(joint, [index * index * 0.4, -index * 143], { turn: index * 0.33 })));
}

/**
 * One depth of the grove. Culms lean in over the path.
 * @param {number[]} roots
 * @param {{ ground: number, size: number, fill: string, shoots: number }} depth
 * @returns {string}
 */
function grove(roots, { ground, size, fill, shoots }) {
  const roll = dice(ground);
  return group(
    { fill, ...contour(GOLD, 0.25, 0.7) },
    roots.map((x) => place(culm(), [x, ground + roll(0, 70)], { size: size * roll(0.9, 1.2), turn: roll(-3, 2), flip: x > 450 })),
    roots.flatMap((x) =>
      times(shoots, (index) =>
        place(shoot(), [x, roll(40, ground * 0.55)], { size: size * roll(0.75, 1), flip: x > 450 === index % 3 < 2, turn: roll(-12, 12) }),
      ),
    ),
  );
}

/** @type {(roots: string, size: number, fill: string) => string} */
const ferns = (roots, size, fill) =>
  group(
    { fill, ...contour(GOLD, 0.3, 0.6) },
    points(roots).map((at, index) => place(fern(), at, { size, flip: index % 2 === 0 })),
  );

function lantern() {
  const stone = downwards('#a4ac98', '#62786c');
  return motif(
    glow([0, -106], [130, 130], LAMPLIGHT, 0.8),
    group(
      contour(GOLD, 1),
      shape('M-34 0l6-14h16Q-7-44-12-70L-32-80v-8h64v8L12-70Q7-44 12-14h16l6 14zM-22-88v-38h44v38z', stone),
      shape('M-56-136Q-22-136-7-160C-16-170-4-174 0-184 4-174 16-170 7-160Q22-136 56-136L48-124H-48z', stone),
    ),
    shape('M-12-94v-16a12 11 0 0 1 24 0v16z', '#ffe6a0'),
  );
}

export function bamboo() {
  const path = points('470,960 430,1020 470,1110 420,1240 360,1400');
  const step = motif(shape('M-50 0C-52-12-20-16 10-15S56-8 50 3-44 16-50 0', downwards(HAZE, '#98a890'), contour(GOLD, 0.8)));
  const roll = dice(6);
  return [
    wash([0, 0, 900, 1400], downwards('#5f8c7c', '#8cae90', HAZE, '#8cae90')),
    moon([450, 520], 96),
    grove([20, 75, 130, 190, 250, 310, 590, 650, 710, 770, 830, 885], { ground: 960, size: 0.55, fill: '#8fb096', shoots: 2 }),
    hill(points('-10,950 220,970 450,950 680,966 910,940'), 1400, downwards('#b0c0a0', '#6c947c', '#4a7464')),
    mist([0, 700, 900, 1100], HAZE, 0.75),
    grove([50, 160, 265, 660, 750, 860], { ground: 1060, size: 0.85, fill: '#689878', shoots: 2 }),
    ferns('20,1130 110,1140 190,1120 275,1136 640,1110 700,1140 790,1136 880,1130', 1.3, '#689878'),
    mist([0, 940, 900, 1220], '#a8bc9c', 0.7),
    shape('M520 0h90L330 1100H130zM680 0h50L520 1100H410z', wiped(IVORY), { opacity: 0.18 }),
    spread(11, (t) => place(step, follow(path, t * 0.97).at, { size: lerp(0.35, 2, t * t), flip: roll(0, 1) > 0.5 })),
    place(lantern(), [590, 1070], { size: 1.15 }),
    grove([30, 150, 770, 880], { ground: 1400, size: 1.3, fill: '#41725c', shoots: 3 }),
    ferns('80,1290 230,1260 640,1270 800,1300', 2.1, '#588468'),
    ferns('20,1430 180,1440 620,1450 840,1430', 3, '#386452'),
    points('380,700 520,790 430,860').map((at) => place(lanceLeaf(), at, { size: 1.8, turn: roll(100, 240), fill: '#689878' })),
  ];
}
