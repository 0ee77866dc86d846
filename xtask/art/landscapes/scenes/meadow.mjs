// Fireflies among seed heads, after sunset.
import { d, polar } from '../../svg.mjs';
import { add, curve, dice, follow, lerp, points, spread } from '../curves.mjs';
import { cloud, hill, mist, roundTree, stars } from '../land.mjs';
import { GOLD, IVORY, contour, disc, downwards, glow, group, line, motif, place, scatter, wash } from '../paint.mjs';
import { firefly, rosette, tuft, umbel } from '../plants.mjs';

const AFTERGLOW = '#e2cc9c';

/** @returns {string} A motif of one dandelion seed under its parachute. */
const seed = () =>
  motif(line(['M0-8V-44', ...spread(7, (t) => d`M0-44L${polar([0, -44], 12, lerp(-80, 80, t))}`)], IVORY, 0.7), line('M0-7v-6', GOLD, 1.8));

/** @type {(stalk: string, size: number) => string} */
function dandelion(stalk, size) {
  const guide = points(stalk);
  const ring = motif(rosette(seed(), 20));
  const clock = motif(
    glow([0, 0], [84, 84], IVORY, 0.45),
    place(ring),
    place(ring, [0, 0], { size: 0.68, turn: 9 }),
    disc([0, 0], 6, GOLD),
  );
  return line(curve(guide), '#3c5c58', 2.4 * size) + line(curve(guide), GOLD, 0.8) + place(clock, guide[guide.length - 1], { size });
}

/** @type {(ground: number, size: number, fill: string) => string} */
function sward(ground, size, fill) {
  const roll = dice(ground);
  return group(
    { fill, ...contour(GOLD, 0.15, 0.7) },
    spread(Math.round(30 / size), (t) =>
      place(tuft(), [t * 900, ground + roll(0, 30)], { size: size * roll(0.7, 1.2), flip: roll(0, 1) > 0.5 }),
    ),
  );
}

export function meadow() {
  const roll = dice(14);
  const wind = points('380,500 480,480 540,400 600,310 710,270 790,160');
  const tree = roundTree(['#62848c', '#6f9090', '#8ca49c'], '#587880');
  return [
    wash([0, 0, 900, 900], downwards('#465c84', '#5c7c98', '#98aca8', AFTERGLOW, AFTERGLOW)),
    stars(scatter(roll, 90, [0, 0, 900, 440]), 1.7),
    place(cloud('#c8d0c4'), [110, 300], { size: 1.5, opacity: 0.4 }),
    place(cloud(IVORY), [690, 480], { size: 1.4, flip: true, opacity: 0.7 }),
    hill(points('-10,720 180,684 420,740 660,716 910,670'), 900, downwards('#8c9ca4', AFTERGLOW)),
    points('520,796 600,790 455,806').map((at, index) => place(tree, at, { size: 2 - index * 0.55 })),
    hill(points('-10,780 200,810 420,800 640,782 910,810'), 1000, downwards('#6f9488', '#b4bc94')),
    mist([0, 780, 900, 920], AFTERGLOW, 0.45),
    hill(points('-10,900 220,872 520,910 910,868'), 1400, downwards('#7c9c7c', '#54806c', '#3c6058')),
    sward(960, 1, '#6c9074'),
    mist([0, 920, 900, 1060], '#84a080', 0.8),
    sward(1130, 1.8, '#557f68'),
    mist([0, 1070, 900, 1240], '#54806c', 0.9),
    points('90,1400 780,1400 560,1480').map((at, index) =>
      place(umbel('#35544f', IVORY), at, { size: [5.2, 5.8, 3][index], flip: index > 0, turn: [-2, 3, 6][index] }),
    ),
    dandelion('250,1400 320,1100 270,760 320,480', 2.1),
    dandelion('420,1400 380,1270 400,1150 420,1050', 1.05),
    spread(12, (t) =>
      place(seed(), add(follow(wind, lerp(0.15, 1, t)).at, [0, roll(-50, 50)]), { size: lerp(1.6, 0.9, t), turn: roll(0, 60) }),
    ),
    sward(1410, 3, '#35584f'),
    scatter(roll, 46, [20, 700, 880, 1360]).map((at) => place(firefly(), at, { size: roll(1, 3) })),
  ];
}
