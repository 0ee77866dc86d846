// Three arches of books, and a glass lamp over an open volume.
import { d, polar, times } from '../../svg.mjs';
import { arch, box, curve, dice, follow, lerp, pick, points, spiral, spread } from '../curves.mjs';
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
  within,
} from '../paint.mjs';
import { lanceLeaf, rose } from '../plants.mjs';

const OAK = '#8a6446';
const SHADE = '#57403a';
const BINDINGS = ['#9a5654', '#667c68', '#b8945c', '#5c6c88', '#845868', '#a8744e', '#c4b08c'];
const DESK = 960;

/**
 * A run of books about 400 long.
 * @param {number} seed
 * @returns {string} A motif.
 */
function shelf(seed) {
  const roll = dice(seed);
  let x = -200;
  const books = times(24, () => {
    const [width, height] = [roll(12, 23), roll(56, 82)].map(Math.round);
    x += width;
    return { left: x - width, width, height, colour: pick(roll, BINDINGS) };
  });
  return motif(
    group(
      contour(SHADE, 1),
      books.map(({ left, width, height, colour }) => shape(box(left, -height, width, height), colour)),
    ),
    line(
      books.map(({ left, width, height }) => d`M${left + 3} ${8 - height}h${width - 6}m0 4h${6 - width}M${left + 3} -9h${width - 6}`),
      GOLD,
      1,
      0.8,
    ),
    wash([-220, -92, 240, -40], wiped(SHADE), 0.8),
    shape(box(-220, 0, 460, 10), OAK, contour(GOLD, 0.8)),
  );
}

/** @type {(x: number, spring: number, radius: number) => import('../paint.mjs').Markup[]} */
function bay(x, spring, radius) {
  const opening = arch(x, spring, radius, 1200);
  const ray = motif(shape('M0-20C-14-50-15-78 0-94 15-78 14-50 0-20', downwards('#8ca48c', '#d8b878'), contour(SHADE, 1.2)));
  return [
    within(
      opening,
      wash([0, 0, 900, 1200], SHADE),
      times(9, (row) => place(shelf(1 + ((row + x) % 3)), [x + (row % 2) * 14, spring + 100 + row * 102], { flip: row % 2 === 0 })),
    ),
    spread(7, (t) => place(ray, [x, spring - 4], { turn: lerp(-76, 76, t), size: radius / 108 })),
    place(rose('#c07884'), [x, spring - 8], { size: radius / 130 }),
    line(opening, '#a67c52', 16),
    line([arch(x, spring, radius - 8, 1200), arch(x, spring, radius + 8, 1200), arch(x, spring, radius + 20, spring)], GOLD, 1.4),
  ];
}

/** Half of the vine carved over the arches. */
function roseVine() {
  const stem = points('450,96 370,84 290,44 190,60 130,150 60,220 -10,216');
  const leaves = spread(16, (t, index) => {
    const { at, heading } = follow(stem, t);
    return place(lanceLeaf(), at, { size: 2.2, turn: heading + (index % 2 ? 42 : -42) });
  });
  return group(
    { fill: BINDINGS[1], ...contour(GOLD, 0.5) },
    line([curve(stem), curve(spiral([246, 150], 104, 10, -620)), curve(spiral([70, 92], 84, 130, 560))], GOLD, 1.8, 0.8),
    leaves,
    points('246,150 70,92').map((at) => place(rose('#b06c78'), at, { size: 1.1 })),
  );
}

function lamp() {
  const dome =
    'M-130 0C-124-70-60-108 0-108S124-70 130 0q-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0-16 16-32.5 0';
  const leads = spread(9, (t) => d`M0-108Q${lerp(-125, 125, t)} -90 ${lerp(-130, 130, t)} 0`);
  return motif(
    shape('M-110 0L-250 250H250L110 0z', wiped(LAMPLIGHT), { opacity: 0.5 }),
    shape('M-6 0C-4 70-24 110-10 150S-20 210-62 222V230H62V222C20 210-4 190 10 150S4 70 6 0z', '#7a5c38', contour(GOLD, 1.5)),
    shape(dome, downwards('#d89c54', '#fbe6a8'), contour(SHADE, 2)),
    line([...leads, 'M-78-82Q0-66 78-82M-112-48Q0-30 112-48'], SHADE, 1.5),
    spread(7, (t) => place(rose('#d8808c'), [lerp(-108, 108, t), -18], { size: 0.62 })),
    shape('M-20-106Q0-122 20-106zM-3-114l3-16 3 16z', '#7a5c38', contour(GOLD, 1)),
  );
}

function desk() {
  const volume = (/** @type {number} */ level) =>
    shape(box(600 + (level % 2) * 12, 1020 - level * 25, 140 - level * 10, 24), BINDINGS[level], contour(GOLD, 1.2));
  return [
    shape(`M110 ${DESK}H790L960 1190H-60z`, downwards('#ae8454', OAK), contour(GOLD, 1.5)),
    wash([0, 1190, 900, 1400], downwards('#75523c', SHADE)),
    mirrored(
      450,
      line(
        [
          'M0 1216H450M450 1340C360 1340 330 1250 230 1250S60 1340 0 1340',
          curve(spiral([232, 1304], 54, 0, -600)),
          curve(spiral([404, 1280], 40, 150, -560)),
        ],
        GOLD,
        1.6,
        0.8,
      ),
    ),
    glow([450, 1040], [360, 120], LAMPLIGHT, 0.8),
    times(3, volume),
    place(lamp(), [450, 770]),
    mirrored(
      450,
      shape('M450 1150L280 1142 318 1056H450z', BINDINGS[0]),
      shape('M450 1142C400 1112 350 1140 294 1132L326 1046C370 1052 410 1026 450 1052z', downwards(IVORY, '#dcc498'), contour(OAK, 1)),
      line(
        spread(6, (t) => d`M436 ${lerp(1060, 1120, t)}c-36-16-64 4 ${lerp(-100, -120, t)} -1`),
        OAK,
        1.2,
        0.5,
      ),
    ),
    shape('M190 1040q-6-30 14-34v-8h20v8q20 4 14 34z', BINDINGS[3], contour(GOLD, 1.2)),
    shape('M214 1000C200 950 170 910 150 868C196 890 214 940 214 1000', IVORY, contour(GOLD, 1)),
  ];
}

export const library = () => [
  wash([0, 0, 900, 1400], downwards('#6c5044', OAK, '#75523c')),
  mirrored(
    450,
    roseVine(),
    spread(5, (t) => disc(polar([450, 330], 206, lerp(-70, -8, t)), 3.5, GOLD)),
    ...bay(130, 400, 116),
  ),
  ...bay(450, 330, 170),
  wash([0, 0, 900, 1400], OAK, 0.2),
  glow([450, 750], [440, 440], LAMPLIGHT, 0.6),
  ...desk(),
];
