// The framing tree: it climbs the left edge and wreathes the moon.
import { times } from '../../svg.mjs';
import { add, brush, curve, dice, follow, lerp, points, ribbon, spread, taper, whiplash } from '../curves.mjs';
import { GOLD, contour, group, line, mix, motif, place, shape } from '../paint.mjs';

/** @typedef {import('../../svg.mjs').Point} Point */
/**
 * @typedef {object} Foliage
 * @property {string} leaf The motif that grows on every twig, painted by the tree.
 * @property {number} count How many grow on each twig.
 * @property {number} size
 * @property {string} [edge] The colour of its contour.
 */

/**
 * Where the app draws the moon.
 * @type {Point}
 */
export const MOON = [200, 190];

const TRUNK = points('34,812 42,750 50,680 38,600 24,520 26,440 42,360 44,280 52,200 86,120 150,68 230,54 300,82 346,140 356,200');
const BOUGHS = [
  { guide: points('26,470 44,410 80,368 124,350 160,330'), width: 13, sprays: 5 },
  { guide: points('44,320 22,260 10,200 22,140'), width: 10, sprays: 4 },
  { guide: points('60,175 62,115 96,60 150,24 215,10'), width: 8, sprays: 6 },
  { guide: points('230,54 290,50 350,92 386,160 384,240'), width: 4, sprays: 7 },
];
const TWIG = points('0,0 3,-16 -2,-33 3,-50 10,-62');
const SHOOTS = [0.2, 0.38, 0.55, 0.72].map((t, index) => {
  const side = index % 2 ? 1 : -1;
  return whiplash(follow(TWIG, t).at, side * 52, lerp(34, 16, t), -side * 45, 3);
});

/** @type {(t: number) => number} */
const girth = (t) => 2 + 34 * (1 - t) ** 1.5 + 30 * Math.exp(-t * 26);

/**
 * Where sprays grow, and which way. Those over the moon are kept short, so that it has open sky.
 * @returns {{ at: Point, turn: number, size: number, flip: boolean }[]}
 */
function sprayPoses() {
  const roll = dice(8);
  const limbs = [{ guide: TRUNK.slice(7), sprays: 17 }, ...BOUGHS];
  return limbs.flatMap(({ guide, sprays }) =>
    spread(sprays, (t, index) => {
      const { at, heading } = follow(guide, lerp(0.18, 1, t));
      const flip = index % 2 === 0;
      const room = (Math.hypot(at[0] - MOON[0], at[1] - MOON[1]) - 62) / 85;
      return { at, flip, turn: heading + (t === 1 ? 10 : (flip ? -1 : 1) * roll(25, 58)), size: Math.min(room, roll(0.75, 1.05)) };
    }),
  );
}

/**
 * @param {Foliage} foliage
 * @param {string[]} colours
 * @param {number} seed
 * @returns {string} A motif of the leaves on one twig.
 */
function leafage({ leaf, count, size }, colours, seed) {
  const roll = dice(seed);
  const twigs = [TWIG, ...SHOOTS];
  return motif(times(count, (index) => {
    const { at, heading } = follow(twigs[index % twigs.length], roll(0.4, 1));
    return place(leaf, add(at, [roll(-5, 5), roll(-5, 5)]), { turn: heading + roll(-55, 55), size: size * roll(0.65, 1.1), fill: colours[index % colours.length] });
  }));
}

/**
 * @param {import('./place.mjs').Light} light
 * @param {Foliage} foliage
 * @param {boolean} snowy
 * @returns {import('../paint.mjs').Markup[]}
 */
export function tree({ bark, leaves: [shadow, middle, bright], sky }, foliage, snowy) {
  const twig = motif(shape([taper(TWIG, 2.6), ...SHOOTS.map((shoot) => taper(shoot, 1.5))]));
  const behind = snowy ? twig : leafage(foliage, [shadow, mix(shadow, middle, 0.4)], 2);
  const inFront = motif(place(twig, [0, 0], { fill: snowy ? bright : bark, stroke: 'none' }), place(leafage(foliage, snowy ? [middle] : [middle, bright, mix(middle, bright, 0.5)], 3)));
  const crown = (/** @type {string} */ spray, /** @type {number} */ swing) => sprayPoses().map(({ at, turn, ...pose }) => place(spray, at, { ...pose, turn: turn + (pose.flip ? swing : -swing) }));
  const wood = motif(shape(brush(TRUNK, girth)), shape(BOUGHS.map(({ guide, width }) => taper(guide, width, 1.5))), shape('M20 770Q16 806-8 816L40 822Q80 812 112 820Q64 800 60 750z'));
  const grain = [-0.3, -0.08, 0.14].map((side) => curve(TRUNK.slice(0, 9).map((at, index) => add(at, [girth(index / 14) * (side + 0.07 * Math.sin(index * 2 + side * 9)), 0]))));
  const litSide = TRUNK.slice(0, 12).map((at, index) => add(at, [girth(index / 14) * 0.32, 0]));
  return [
    group({ fill: mix(bark, sky[2], 0.5), opacity: 0.85 }, crown(behind, 38)),
    snowy ? place(wood, [1, -3], { fill: bright }) : [],
    place(wood, [0, 0], { fill: GOLD, ...contour(GOLD, 1.5), opacity: 0.8 }),
    place(wood, [0, 0], { fill: bark }),
    shape(ribbon(litSide, 6), snowy ? bright : mix(bark, sky[3], 0.3)),
    line(grain, GOLD, 0.6, 0.4),
    group(foliage.edge ? contour(foliage.edge, 0.45) : {}, crown(inFront, 0)),
  ];
}
