// City lights through a wet window, with tea and a rose on the sill.
import { d, times } from '../../svg.mjs';
import { arch, box, curve, dice, pick, points, spiral, spread, taper } from '../curves.mjs';
import { mist, steam } from '../land.mjs';
import {
  GOLD,
  IVORY,
  LAMPLIGHT,
  contour,
  disc,
  dots,
  downwards,
  glow,
  group,
  line,
  mirrored,
  motif,
  place,
  scatter,
  shape,
  wash,
} from '../paint.mjs';
import { lanceLeaf, rose } from '../plants.mjs';

const FRAME = '#4c4660';
const SILL = 1130;

/** @type {(horizon: number, rise: number, colour: string) => string[]} */
function towers(horizon, rise, colour) {
  const roll = dice(horizon);
  const blocks = times(13, (index) => ({ x: index * 72 - Math.round(roll(0, 24)), top: Math.round(horizon - rise * roll(0, 1) ** 2) }));
  const outlines = blocks.map(
    ({ x, top }) =>
      box(x, top, 66, SILL - top) +
      d`M${[x + 8, top]}${pick(roll, ['v-14h50v14', 'v-16h10v-18h9l6-54 6 54h9v18h10v16', 'q0-30 23-36l2-22 2 22q23 6 23 36', 'l8-20h34l8 20'])}`,
  );
  const windows = blocks.flatMap(({ x, top }) =>
    times(8, () => d`M${x + 12 + 14 * Math.floor(roll(0, 4))} ${top + 14 + 20 * Math.floor(roll(0, 8))}v5`),
  );
  return [
    shape(outlines, colour),
    wash([0, horizon, 900, SILL], colour),
    line(windows, LAMPLIGHT, 4, 0.65),
    mist([0, horizon - 20, 900, horizon + 240], '#d0a6a0', 0.45),
  ];
}

function wetGlass() {
  const roll = dice(7);
  const light = motif(disc([0, 0], 20, undefined, { opacity: 0.3 }), disc([0, 0], 17, undefined, { opacity: 0.25 }));
  const drop = motif(
    shape('M0-8C2-3 5 0 5 3A5 5 0 0 1-5 3C-5 0-2-3 0-8', downwards('#566088', '#e4e2ec'), { opacity: 0.7 }),
    disc([-1.6, 1], 1, IVORY),
  );
  const runnel = motif(
    shape(taper(points('0,0 3,-40 -3,-85 2,-130 -2,-180 1,-240'), 4), '#e4e2ec', { opacity: 0.35 }),
    place(drop, [0, 0], { size: 1.3 }),
  );
  return [
    scatter(roll, 44, [40, 800, 860, 1110]).map((at) =>
      place(light, at, { size: roll(0.5, 1.7), fill: pick(roll, [LAMPLIGHT, LAMPLIGHT, '#f0a0a8', '#a8dcdc', IVORY]) }),
    ),
    line(
      scatter(roll, 70, [40, 60, 900, 900]).map((at) => d`M${at}l-10 64`),
      IVORY,
      1,
      0.2,
    ),
    scatter(roll, 22, [70, 340, 830, 1080]).map((at, index) => place(runnel, at, { size: roll(0.7, 1.3), flip: index % 2 === 0 })),
    scatter(roll, 60, [70, 120, 830, 1100]).map((at) => place(drop, at, { size: roll(0.4, 1) })),
    dots(scatter(roll, 90, [70, 120, 830, 1100]), IVORY, 2.6, 0.4),
  ];
}

function casement() {
  const bars = [
    'M250 1130V560C250 420 400 400 450 270C480 190 470 130 450 80',
    'M250 600C250 470 120 470 66 400',
    'M330 412C240 380 170 330 150 226',
    curve(spiral([312, 282], 104, 140, -600)),
  ];
  const opening = arch(450, 470, 390, SILL);
  return [
    shape(`M0 0H900V1400H0z${opening}z`, downwards('#565274', '#6c5c70'), { 'fill-rule': 'evenodd' }),
    mirrored(450, line(bars, FRAME, 9), line(bars, GOLD, 1.3)),
    mirrored(
      450,
      place(rose('#b87c98'), [312, 282], { size: 1.1 }),
      [-45, 0, 45].map((turn) => place(lanceLeaf(), [250, 560], { size: 3.6, turn, fill: '#7c9c9c', ...contour(GOLD, 0.3) })),
    ),
    line(opening, FRAME, 22),
    line([opening, arch(450, 470, 416, SILL)], GOLD, 1.5),
    wash([0, SILL, 900, 1220], downwards('#a8908c', '#86707a')),
    wash([0, 1220, 900, 1246], FRAME),
    line(['M0 1220H900M0 1246H900', ...spread(3, (t) => box(60 + t * 540, 1280, 240, 140))], GOLD, 1.2, 0.7),
  ];
}

function stillLife() {
  const gilt = contour(GOLD, 1.5);
  return [
    glow([570, 1184], [110, 20], FRAME),
    line('M608 1122c40-8 36 34-6 38', '#e6dac8', 6),
    shape(
      'M500 1176H640Q570 1202 500 1176M522 1110H618C618 1150 604 1170 586 1178H554C536 1170 522 1150 522 1110',
      downwards(IVORY, '#bfa8a4'),
      gilt,
    ),
    place(steam(), [570, 1104], { size: 1.7, fill: IVORY }),
    line('M320 1070C314 1010 340 980 334 930', '#4c7064', 3),
    group(
      { fill: '#5c8672', ...contour(GOLD, 0.4) },
      place(lanceLeaf(), [322, 1020], { size: 2.8, turn: -55 }),
      place(lanceLeaf(), [328, 995], { size: 2.4, turn: 55 }),
    ),
    place(rose('#d67e98'), [334, 920], { size: 1.3 }),
    shape(
      'M306 1050h28C320 1100 360 1120 352 1160Q348 1184 320 1184T288 1160C280 1120 320 1100 306 1050',
      downwards('#8cb4b4', '#4c7484'),
      gilt,
    ),
  ];
}

export const rain = () => [
  wash([0, 0, 900, 1400], downwards('#4c5c88', '#6c7aa2', '#b49cac', '#8c7c98', '#6c6488')),
  towers(700, 190, '#8484a6'),
  towers(820, 150, '#6a7098'),
  towers(970, 110, '#545c86'),
  ...wetGlass(),
  ...casement(),
  ...stillLife(),
];
