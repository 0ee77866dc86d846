// The nave of an iron glasshouse, with palms about a fountain.
import { d, polar, times } from '../../svg.mjs';
import { arch, curve, dice, follow, lerp, points, spiral, spread, taper, whiplash } from '../curves.mjs';
import { lilyPad } from '../land.mjs';
import {
  GOLD,
  IVORY,
  LAMPLIGHT,
  contour,
  disc,
  downwards,
  glow,
  group,
  line,
  mirrored,
  motif,
  place,
  shape,
  wash,
  wiped,
} from '../paint.mjs';
import { frond, rosette, waterLily } from '../plants.mjs';

/** @typedef {import('../../svg.mjs').Point} Point */

const IRON = '#3f6a62';
const FLOOR = 960;
/** @type {Point} */
const HUB = [450, 560];

/** The far wall: a fan of glass over tall lights. */
function endWall() {
  const petal = motif(shape('M0-44C-26-90-24-140 0-172 24-140 26-90 0-44', downwards('#d9a6a0', '#ead9a8'), contour(IRON, 2)));
  return [
    spread(7, (t) => place(petal, HUB, { turn: lerp(-77, 77, t) })),
    disc(HUB, 44, '#ead9a8', contour(IRON, 3)),
    place(motif(rosette(petal, 10)), HUB, { size: 0.24 }),
    line(
      [arch(450, 560, 180, FLOOR), 'M270 560H406M494 560H630M270 860H630', ...times(6, (bay) => arch(300 + bay * 60, 640, 30, FLOOR))],
      IRON,
      2.5,
      0.8,
    ),
  ];
}

/** One iron rib, with a band of scrolls between its two flanges. */
function rib() {
  const scroll = motif(line(curve(spiral([0, -280], 17, 100, 560)), IRON, 2.2));
  const flanges = [arch(0, 0, 300, 520), arch(0, 0, 260, 520)];
  const side = [
    ...spread(12, (t) => place(scroll, [0, 0], { turn: lerp(4, 88, t) })),
    ...times(13, (row) => place(scroll, [0, 28 + row * 38], { turn: 90 })),
  ];
  return motif(mirrored(0, side), line(flanges, IRON, 7), line(flanges, GOLD, 1.2));
}

/** @type {(fill: string) => string} */
function palmCrown(fill) {
  const leaf = frond(whiplash([0, 0], 0, 250, 80), { pairs: 24, size: 2.7, splay: 42 });
  return motif(
    group(
      { fill, ...contour(GOLD, 0.2, 0.8) },
      [0, 30, 62, 96].flatMap((turn) => [
        place(leaf, [0, 0], { turn, size: 1 - turn / 400 }),
        place(leaf, [0, 0], { turn: -turn - 10, flip: true, size: 0.95 - turn / 400 }),
      ]),
    ),
  );
}

/** @type {(trunk: string, size: number, fill: string) => string[]} */
function palm(trunk, size, fill) {
  const guide = points(trunk);
  const rings = spread(20, (t) => d`M${follow(guide, t * 0.96).at}m${-9 * size} 0q${9 * size} 7 ${18 * size} 0`);
  return [
    shape(taper(guide, 30 * size, 17 * size), '#76745a'),
    line(rings, GOLD, 1, 0.7),
    place(palmCrown(fill), guide[guide.length - 1], { size, turn: 8 }),
  ];
}

function fountain() {
  const stone = downwards('#e0dcc0', '#8ea48e');
  const roll = dice(3);
  return [
    shape('M220 1090a230 52 0 1 0 460 0a230 52 0 1 0-460 0', downwards('#a9c8b8', '#5f9490'), contour('#cfcca8', 12)),
    shape(
      'M350 930H550Q540 968 466 976Q452 1020 468 1056L494 1080Q450 1094 406 1080L432 1056Q448 1020 434 976Q360 968 350 930M402 856H498Q490 880 458 884L462 930H438L442 884Q410 880 402 856',
      stone,
      contour(IRON, 1.5),
    ),
    mirrored(
      450,
      line(
        ['M450 856C448 770 420 780 412 852', 'M404 858Q384 866 380 928', 'M352 932Q326 950 322 1080', 'M366 948Q350 980 350 1092'],
        IVORY,
        2,
        0.75,
      ),
    ),
    points('290,1096 380,1118 540,1114 606,1088').map((at) => place(lilyPad('#5c8c6c'), at, { size: roll(1.2, 1.7) })),
    place(waterLily('#e094a8'), [540, 1114], { size: 1.4 }),
  ];
}

export function conservatory() {
  const lantern = motif(
    glow([0, 0], [70, 70], LAMPLIGHT, 0.8),
    line('M0-20V-330', IRON, 1.5),
    shape('M0-24C22-14 20 12 0 28-20 12-22-14 0-24C8-10 8 12 0 28-8 12-8-10 0-24', '#f6dfa0', contour(IRON, 1.5)),
  );
  return [
    wash([0, 0, 900, 1400], downwards('#5c8c90', '#86aca0', '#c6cca6', '#8ea48e')),
    glow(HUB, [420, 480], IVORY, 0.65),
    line(
      [
        ...spread(19, (t) => d`M${polar(HUB, 180, lerp(-90, 90, t))}L${polar(HUB, 900, lerp(-90, 90, t))}`),
        ...[240, 350, 500, 660].map((radius) => arch(450, 560, radius, FLOOR)),
      ],
      IRON,
      1.6,
      0.55,
    ),
    mirrored(
      450,
      line(
        spread(4, (t) => d`M270 ${lerp(640, 880, t)}L0 ${lerp(680, 1000, t)}`),
        IRON,
        1.6,
        0.55,
      ),
    ),
    ...endWall(),
    wash([0, FLOOR, 900, 1400], downwards('#bdb896', '#8c7c6c')),
    line(
      [
        ...spread(15, (t) => d`M${lerp(100, 800, t)} ${FLOOR}L${lerp(-700, 1600, t)} 1400`),
        ...spread(8, (t) => d`M0 ${FLOOR + 14 + 400 * t ** 1.8}h900`),
      ],
      IVORY,
      1.2,
      0.4,
    ),
    [0.72, 1.08, 1.62].map((size) => place(rib(), [450, 570 - size * 14], { size, opacity: 0.3 + size * 0.4 })),
    wash([0, FLOOR, 900, FLOOR + 80], wiped(IRON), 0.3),
    place(lantern, [450, 320]),
    mirrored(
      450,
      place(palmCrown('#7aa488'), [260, 960], { size: 0.65 }),
      palm('200,1040 190,920 206,810 232,730', 0.65, '#659678'),
      palm('70,1240 50,1000 74,760 128,560', 1.05, '#437a62'),
      place(palmCrown('#558a6a'), [110, 1160], { size: 0.95 }),
    ),
    ...fountain(),
    mirrored(450, place(palmCrown('#356656'), [60, 1420], { size: 1.4, turn: 10 })),
  ];
}
