// Sky, mountains, woods and water, shared by the seasons and the scenes.
import { d, el, polar, times } from '../svg.mjs';
import { add, curve, dice, follow, lerp, points, polyline, ribbon, roughen, scallops, spread, whole } from './curves.mjs';
import { GOLD, IVORY, contour, disc, dots, downwards, glow, gradient, group, line, motif, place, scatter, shape, wiped } from './paint.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('./paint.mjs').Area} Area */

/**
 * @param {Point[]} places
 * @param {number} [size]
 * @returns {string[]}
 */
export function stars(places, size = 1) {
  const sparkle = motif(shape('M0-5Q.5-.5 4 0Q.5.5 0 5Q-.5.5-4 0Q-.5-.5 0-5', IVORY));
  return [
    ...places.slice(0, 7).map((at) => place(sparkle, at, { size: size * 0.8 })),
    dots(places.slice(7, 24), IVORY, 1.7 * size, 0.85),
    dots(places.slice(24), IVORY, 1.1 * size, 0.55),
  ];
}

/**
 * A long bank of cloud, 240 wide, whose gilt edge trails off in a whiplash.
 * @param {string} colour
 * @returns {string} A motif.
 */
export function cloud(colour) {
  const billows = `M-135 6C-115 6-100 2-88-3${scallops(points('-88,-3 -68,-11 -42,-21 -6,-27 16,-18 44,-11 62,-4'), 0.64).replace('M', 'L')}C85 0 105 5 135 4`;
  const bank = motif(shape(`${billows}C70 20-70 20-135 6`, wiped(colour)), line(billows, GOLD, 0.7, 0.8));
  return motif(
    place(bank),
    place(bank, [38, 12], { size: 0.6, flip: true }),
    shape(ribbon(points('-150,24 -100,17 -50,20 0,27 50,27 110,21'), 4), colour, { opacity: 0.55 }),
    line('M-120 14C-80 8-50 14-30 9S-16-12-28-11s-9 12-1 11M-42-21q9 1 11 8M16-18q-7 2-8 9', GOLD, 0.6, 0.7),
  );
}

/**
 * A mountain range whose feet dissolve in mist, with light on one face of each summit.
 * @param {string} skyline
 * @param {number} foot
 * @param {{ rock: string, mist: string, light: string }} colours
 * @returns {string[]}
 */
export function mountains(skyline, foot, { rock, mist, light }) {
  const roll = dice(foot);
  const corners = points(skyline);
  const grain = (corners[1][0] - corners[0][0]) / 16;
  const ridge = roughen(corners, roll, grain);
  const faces = corners.flatMap(([x, y], index) => {
    const isSummit = corners[index - 1]?.[1] > y && corners[index + 1]?.[1] > y;
    if (!isSummit) return [];
    const drop = (foot - y) * 0.75;
    const spine = spread(5, (t, turn) => add([x, y], [(turn % 2 ? -0.13 : 0.06) * drop * Math.sqrt(t) + t * drop * 0.12, t * drop]));
    const summit = ridge.findIndex((corner) => corner[0] === x && corner[1] === y);
    const slope = ridge.slice(summit, summit + 4);
    const corner = add(slope[3], [drop * 0.35, y + drop - slope[3][1]]);
    const gullies = [-3, -2, -1, 1, 2].map((offset) => {
      const head = add(ridge[summit + offset], [0, 3]);
      return ribbon(
        spread(4, (t) => add(head, [offset * t * drop * 0.12 + roll(-grain, grain), t * drop * 0.5])),
        grain * 1.1,
      );
    });
    return [
      shape(polyline([...slope.toReversed(), ...roughen([...spine, corner], roll, grain)]), wiped(light)),
      shape(gullies.slice(0, 3), light, { opacity: 0.4 }),
      shape(gullies.slice(3), rock, { opacity: 0.45 }),
    ];
  });
  return [
    shape(d`${polyline(ridge)}V${foot}H${corners[0][0]}z`, downwards(rock, mist)),
    ...faces,
    line(polyline(ridge), GOLD, 0.4 + grain / 8, 0.75),
  ];
}

/**
 * Soft ground under a gilt skyline.
 * @param {Point[]} skyline
 * @param {number} foot
 * @param {string} fill
 * @returns {string[]}
 */
export const hill = (skyline, foot, fill) => [
  shape(d`${curve(skyline)}V${foot}H${skyline[0][0]}z`, fill),
  line(curve(skyline), GOLD, 0.8, 0.55),
];

/**
 * A fir 40 tall.
 * @returns {string} A motif.
 */
export const fir = () =>
  motif(
    shape('M0-40q-1 7-4 11l2-.5q-1 5-5 8l3-.5q-2 6-6 9l4-1q-2 6-6 9l11-1V1h2v-6l11 1q-4-4-6-10l4 1q-4-3-6-9l3 1q-4-4-5-9l2 1q-3-4-4-11'),
  );

/**
 * Firs standing along a skyline.
 * @param {Point[]} skyline
 * @param {number} count
 * @param {number} size
 * @param {string} fill
 * @returns {string}
 */
export function forest(skyline, count, size, fill) {
  const roll = dice(count);
  const stand = motif(points('-17,7 -8,0 2,9 11,3 20,10').map((at) => place(fir(), at)));
  return group(
    { fill },
    spread(count, (t) => place(stand, follow(skyline, t).at, { size: size * roll(0.6, 1.15) })),
  );
}

/**
 * A broad tree 60 tall, built from tiers of leaves that catch the light on top.
 * @param {string[]} leaves Shadow, middle and light.
 * @param {string} bark
 * @returns {string} A motif.
 */
export function roundTree([shadow, middle, light], bark) {
  const roll = dice(4);
  const rim = spread(13, (t) => polar([0, 0], roll(10, 13), t * 360 - 180)).map(([x, y]) => whole([x * 1.15, y * 0.72]));
  const tier = motif(shape(`${scallops(rim)}z`, downwards(light, middle, shadow)), dots(scatter(roll, 14, [-14, -10, 14, 2]), light, 1.5));
  return motif(
    points('0,-52 -12,-43 13,-42 0,-36 -21,-30 22,-28').map((at, index) => place(tier, at, { flip: index % 2 === 0 })),
    line('M0 0C2-10-2-18 1-32M0-10q-3-9-14-15M1-14q4-7 14-11', bark, 1.8),
    points('-15,-21 16,-19').map((at) => place(tier, at, { size: 0.75 })),
  );
}

/**
 * A level band of mist.
 * @param {Area} area
 * @param {string} colour
 * @param {number} opacity
 * @returns {string}
 */
export const mist = ([x, y, right, bottom], colour, opacity) =>
  el('rect', {
    x,
    y,
    width: right - x,
    height: bottom - y,
    opacity,
    fill: gradient([
      [0, colour, 0],
      [0.6, colour],
      [1, colour, 0],
    ]),
  });

/**
 * Slivers of light on water, which lengthen and part as they come near.
 * @param {Area} area
 * @param {{ count: number, length: number, colour: string, opacity: number }} look
 * @returns {string}
 */
export function ripples([left, top, right, bottom], { count, length, colour, opacity }) {
  const roll = dice(count + left);
  const slivers = times(count, (index) => {
    const near = (index / count) ** 1.5;
    const half = Math.round(length * roll(0.2, 0.6) * lerp(0.5, 1, near));
    const swell = lerp(1, 2.6, near) * Math.max(1, (bottom - top) / 260);
    const x = lerp((left + right) / 2, roll(left, right), right - left < 3 * length ? lerp(0.3, 1, near) : 1);
    return d`M${whole([x - half, lerp(top, bottom, near)])}q${half} ${-swell} ${2 * half} 0q${-half} ${swell} ${-2 * half} 0`;
  });
  return shape(slivers, colour, { opacity });
}

/**
 * A pond leaf with a notch and gilt veins, seen at a slant.
 * @param {string} fill
 * @returns {string} A motif.
 */
export const lilyPad = (fill) =>
  motif(shape('M0 0L9 5.4A22 6 0 1 1 16 4z', fill, contour(GOLD, 0.5, 0.8)), line('M-17-2L0 0-12 4M-4-5L0 0 12-4M0 0h18', GOLD, 0.3, 0.6));

/**
 * A full moon in a Mucha halo.
 * @type {(centre: Point, radius: number) => string[]}
 */
export const moon = (centre, radius) => [
  glow(centre, [radius * 5, radius * 5], IVORY, 0.5),
  disc(centre, radius, downwards(IVORY, '#e8d4a8')),
  ...[1.2, 1.7].map((ring) => disc(centre, radius * ring, 'none', contour(GOLD, 1.2, 0.8))),
  dots(
    times(36, (bead) => polar(centre, radius * 1.45, bead * 10)),
    IVORY,
    3,
    0.7,
  ),
];

/**
 * A wisp of smoke or steam, 60 tall.
 * @returns {string} A motif.
 */
export const steam = () => motif(shape(ribbon(points('0,0 -3,-10 3,-21 0,-32 -10,-41 -13,-51 -7,-61'), 4.5), undefined, { opacity: 0.5 }));
