// An old town at dusk: gables in rows below a dome and its spires.
import { d, times } from '../../svg.mjs';
import { swallow } from '../creatures.mjs';
import { arch, dice, lerp, pick, points, spread } from '../curves.mjs';
import { cloud, hill, mist, stars, steam } from '../land.mjs';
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
  mix,
  motif,
  place,
  scatter,
  shape,
  wash,
} from '../paint.mjs';

const DUSK = '#e4b098';
const SHADOW = '#54486c';

/** @returns {string[]} Motifs of houses about 110 wide, with their eaves at the origin. Walls take the fill, roofs the colour. */
function houses() {
  /** @type {(places: string, fill: string) => string} */
  const windows = (places, fill) =>
    shape(
      points(places).map(([x, y]) => `${arch(x, y, 6, y + 17)}zm6 0v-22m-6 11h12`),
      fill,
      contour(SHADOW, 0.9),
    );
  const storeys = motif(
    shape('M-50 0H50V220H-50z'),
    shape('M34 0H50V220H34zM-50 0H34V6H-50z', SHADOW, { opacity: 0.25 }),
    windows('-30,22 18,66', LAMPLIGHT),
    windows('-6,22 18,22 -30,66 -6,66', '#7c7090'),
  );
  const chimney = shape('M20-20v-46h-2v-4h4v-7h4v7h3v-7h4v7h3v4h-2v46z');
  const gilt = contour(GOLD, 0.9);
  const tiles = line(
    times(4, (row) => d`M${-50 + row * 4} ${-8 - row * 10}${'q4 5 8 0'.repeat(12 - row)}`),
    GOLD,
    0.5,
    0.55,
  );
  return [
    [shape('M-56 0L-36-50H36L56 0z', 'currentColor', gilt), tiles, shape('M-19-8v-20l13-12 13 12v20z'), windows('-6,-26', LAMPLIGHT)],
    [
      shape('M-56 0Q-22-30 0-84Q22-30 56 0z', 'currentColor', gilt),
      shape('M-42 1Q-16-26 0-62Q16-26 42 1z'),
      disc([0, -20], 6, LAMPLIGHT, contour(SHADOW)),
    ],
    [
      shape('M-54 0L-44-36H44L54 0z', 'currentColor', gilt),
      shape('M-44 1C-44-22-22-14-22-42C-22-70 22-70 22-42C22-14 44-22 44 1', undefined, gilt),
      windows('0,-36', '#7c7090'),
    ],
    [
      shape('M-56 0L-44-48H30L56 0z', 'currentColor', gilt),
      tiles,
      shape('M-52 1v-58h34V1z'),
      shape('M-57-56C-62-80-38-84-35-122C-32-84-8-80-13-56z', '#648488', gilt),
      windows('-35,-38', LAMPLIGHT),
    ],
  ].map((roof) => motif(chimney, place(storeys), roof));
}

function cathedral() {
  const stone = downwards('#8c7c9c', '#b494a0');
  return group(
    contour(GOLD, 1),
    mirrored(
      450,
      shape('M450 640H384V720H340V860H450zM286 860V660h6l19-130 19 130h6V860z', stone),
      shape('M450 640H378C378 570 420 548 438 540V508h-4Q448 494 450 456z', downwards('#6c8c98', '#7c809c')),
      line('M440 542Q402 580 402 640M446 542Q432 590 432 640M311 530v-20', GOLD, 1),
      shape([arch(404, 670, 6, 700), arch(434, 670, 7, 700), arch(311, 690, 7, 724), arch(370, 754, 7, 790)], LAMPLIGHT, { opacity: 0.8 }),
    ),
  );
}

function streets() {
  const roll = dice(12);
  return spread(5, (t) => {
    const size = lerp(0.5, 1.9, t ** 1.4);
    const eaves = lerp(810, 1310, t ** 1.35);
    /** @param {string} colour */
    const hazed = (colour) => mix(colour, '#b898a4', 0.7 * (1 - t));
    const row = times(Math.ceil(9 / size) + 1, (index) =>
      place(pick(roll, houses()), [index * 99 * size, eaves + roll(-26, 26) * size], {
        size,
        flip: roll(0, 1) > 0.6,
        fill: hazed(pick(roll, ['#b08c88', '#947c90', '#c0a08c'])),
        color: hazed(pick(roll, ['#8c4c54', '#585478', '#a05c54'])),
      }),
    );
    return [
      ...row,
      mist([0, eaves, 900, eaves + 170 * size], mix(DUSK, SHADOW, t), 0.8),
      place(steam(), [roll(150, 750), eaves + 20], { size: size * 1.3, fill: IVORY }),
    ];
  }).flat();
}

export const rooftops = () => [
  wash([0, 0, 900, 1400], downwards('#545c90', '#8078a4', '#dca49c', '#f2d0a0', DUSK, SHADOW)),
  stars(scatter(dice(8), 50, [0, 0, 900, 300]), 1.7),
  shape('M640 210a52 52 0 1 0 50 76 46 46 0 0 1-50-76', IVORY),
  glow([450, 700], [480, 300], '#ffe6b0', 0.7),
  place(cloud('#ecc0b8'), [190, 400], { size: 2, opacity: 0.85 }),
  place(cloud('#f8d8bc'), [740, 530], { size: 1.7, flip: true }),
  hill(points('-10,700 160,680 400,750 700,716 910,670'), 1000, downwards('#b094a8', DUSK)),
  cathedral(),
  points('560,420 610,390 240,540').map((at, index) => place(swallow(), at, { size: 1.2 - index * 0.15, turn: -30, fill: SHADOW })),
  streets(),
  mist([0, 1000, 900, 1700], SHADOW, 0.5),
];
