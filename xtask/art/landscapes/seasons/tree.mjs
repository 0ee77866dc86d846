// The framing tree: it climbs the left edge and wreathes the moon.
import { times } from '../../svg.mjs';
import { add, brush, dice, follow, lerp, points, ribbon, spread, taper, whiplash } from '../curves.mjs';
import { GOLD, contour, group, mix, motif, place, shape } from '../paint.mjs';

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

const TRUNK = points('30,850 42,770 56,690 44,606 22,524 24,440 46,362 44,280 50,200 86,120 150,68 230,54 300,82 346,140 356,200');
const BOUGHS = [
  { guide: points('20,490 36,420 76,376 122,362 156,334'), width: 13, sprays: 5 },
  { guide: points('44,320 22,260 10,200 22,140'), width: 10, sprays: 4 },
  { guide: points('52,196 62,120 96,60 150,24 215,10'), width: 8, sprays: 6 },
  { guide: points('230,54 290,50 350,92 386,160 384,240'), width: 4, sprays: 7 },
];
const TWIG = points('0,0 3,-16 -2,-33 3,-50 10,-62');
const SHOOTS = [0.2, 0.38, 0.55, 0.72].map((t, index) => {
  const side = index % 2 ? 1 : -1;
  return whiplash(follow(TWIG, t).at, side * 52, lerp(34, 16, t), -side * 45, 3);
});

const twig = () => motif(shape([taper(TWIG, 2.6), ...SHOOTS.map((shoot) => taper(shoot, 1.5))]));

/** @type {(foliage: Foliage) => import('../../svg.mjs').Attributes} */
const edgeOf = ({ edge }) => (edge ? contour(edge, 0.45) : {});

/**
 * The width of the trunk, which flares at the ground.
 * @type {(t: number) => number}
 */
const girth = (t) => 2 + 34 * (1 - t) ** 1.5 + 74 * Math.exp(-t * 22);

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
  return motif(
    times(count, (index) => {
      const { at, heading } = follow(twigs[index % twigs.length], roll(0.4, 1));
      return place(leaf, add(at, [roll(-5, 5), roll(-5, 5)]), {
        turn: heading + roll(-55, 55),
        size: size * roll(0.65, 1.1),
        fill: colours[index % colours.length],
      });
    }),
  );
}

/**
 * Young shoots low on the trunk, which bring the season down to the water.
 * @type {(foliage: Foliage, bark: string, colours: string[]) => string}
 */
function lowShoots(foliage, bark, colours) {
  const sprig = motif(
    place(twig(), [0, 0], { fill: bark, stroke: 'none' }),
    place(leafage({ ...foliage, count: Math.ceil(foliage.count * 0.7) }, colours, 5)),
  );
  return group(
    edgeOf(foliage),
    place(sprig, [64, 716], { turn: 48, size: 0.8 }),
    place(sprig, [44, 680], { turn: -36, size: 0.75, flip: true }),
    place(sprig, [30, 552], { turn: 44, size: 0.7 }),
  );
}

/**
 * @param {import('./place.mjs').Light} light
 * @param {Foliage} foliage
 * @param {boolean} snowy
 * @returns {import('../paint.mjs').Markup[]}
 */
export function tree({ bark, leaves: [shadow, middle, bright], sky }, foliage, snowy) {
  const behind = snowy ? twig() : leafage(foliage, [shadow, mix(shadow, middle, 0.4)], 2);
  const inFront = motif(
    snowy ? place(twig(), [-1, -1], { fill: bright, ...contour(bright, 1.2) }) : [],
    place(twig(), [0, 0], { fill: bark, stroke: 'none' }),
    place(leafage(foliage, snowy ? [middle] : [middle, bright, mix(middle, bright, 0.5)], 3)),
  );
  const crown = (/** @type {string} */ spray, /** @type {number} */ swing) =>
    sprayPoses().map(({ at, turn, ...pose }) => place(spray, at, { ...pose, turn: turn + (pose.flip ? swing : -swing) }));
  const wood = motif(shape(brush(TRUNK, girth)), shape(BOUGHS.map(({ guide, width }) => taper(guide, width, 1.5))));
  const grain = [-0.36, -0.2, -0.04, 0.12, 0.28].map((side) =>
    ribbon(
      TRUNK.slice(0, 9).map((at, index) => add(at, [girth(index / 14) * (side + 0.09 * Math.sin(index * 1.7 + side * 9)), 0])),
      0.9,
    ),
  );
  const litSide = TRUNK.slice(0, 12).map((at, index) => add(at, [girth(index / 14) * 0.32, 0]));
  return [
    // Leaves bring their own colours; this fill is for winter's bare twigs.
    group({ fill: mix(bright, sky[1], 0.4), opacity: 0.85 }, crown(behind, 38)),
    snowy ? place(wood, [1, -3], { fill: bright }) : [],
    place(wood, [0, 0], { fill: GOLD, ...contour(GOLD, 1.5), opacity: 0.8 }),
    place(wood, [0, 0], { fill: bark }),
    shape(ribbon(litSide, 4.5), snowy ? bright : mix(bark, sky[3], 0.3)),
    shape(grain, GOLD, { opacity: 0.5 }),
    lowShoots(foliage, bark, snowy ? [middle] : [middle, bright, mix(shadow, middle, 0.5)]),
    group(edgeOf(foliage), crown(inFront, 0)),
  ];
}
