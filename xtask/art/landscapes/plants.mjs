// Plants as motifs: each grows upwards from its root at the origin.
import { d, polar, times } from '../svg.mjs';
import { curve, dice, follow, lerp, points, polyline, ribbon, spread, taper, whiplash } from './curves.mjs';
import { GOLD, IVORY, LAMPLIGHT, contour, disc, dots, downwards, glow, group, line, motif, place, shape } from './paint.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/**
 * `count` copies of a motif, turned about the origin through `sweep` degrees.
 * @type {(href: string, count: number, sweep: number) => string[]}
 */
export const fan = (href, count, sweep) => spread(count, (t) => place(href, [0, 0], { turn: (t - 0.5) * sweep }));

/** @type {(href: string, count: number) => string[]} */
export const rosette = (href, count) => fan(href, count, 360 - 360 / count);

/** A slender leaf 20 long. */
export const lanceLeaf = () => motif(shape('M0 0C-4-6-2-14 2-20C3-13 4-6 0 0'));

/**
 * Leaves in pairs along a stem: a palm, a fern or a willow wand.
 * @param {Point[]} stem
 * @param {{ pairs: number, size: number, splay: number }} leaves
 * @returns {string} A motif.
 */
export function frond(stem, { pairs, size, splay }) {
  // One path for all the leaves: a crown of fronds built from <use> would cost a browser thousands of nodes.
  const leaves = spread(pairs, (t) => {
    const { at, heading } = follow(stem, lerp(0.14, 1, t));
    const length = 20 * size * (0.3 + 0.7 * Math.sin(lerp(0.7, 2.9, t)));
    return [heading - splay, heading + splay].map((turn) => {
      /** @type {(reach: number, aside: number) => Point} */
      const out = (reach, aside) => polar([0, 0], length * reach, turn + aside);
      return d`M${at}q${out(0.5, -28)} ${out(1, 4)}q${out(0.6, 164)} ${out(1, 184)}`;
    });
  });
  return motif(shape(leaves.flat(), undefined, { 'stroke-width': 0.45 }), shape(taper(stem, size + 0.5)));
}

/**
 * A clump of broad, veined leaves, 90 wide.
 * @param {string} tip
 * @param {string} base
 * @returns {string} A motif.
 */
export function hosta(tip, base) {
  const leaf = motif(
    shape('M0 0C-12-14-14-36 10-52C6-38 18-22 0 0', downwards(tip, base), contour(GOLD, 0.55, 0.85)),
    line('M0 0C2-18-4-34 10-52M0-4C-7-18-7-34 6-48', GOLD, 0.35, 0.6),
  );
  return motif([-4, 26, -32, 56, -60, 10].map((turn, index) => place(leaf, [0, 0], { turn, flip: turn < 0, size: 1 - index * 0.06 })));
}

/**
 * A tuft of blades about 80 tall.
 * @param {number} [width]
 * @returns {string} A motif.
 */
export function tuft(width = 2.4) {
  const roll = dice(11);
  return motif(
    shape(
      spread(9, (t) => taper(whiplash([lerp(-7, 7, t), 0], lerp(-20, 20, t), roll(50, 95), lerp(-70, 70, t) + roll(-25, 25)), width, 0)),
    ),
  );
}

/**
 * An iris 110 tall.
 * @type {(petal: string, pale: string, stem: string) => string}
 */
export const iris = (petal, pale, stem) =>
  motif(
    shape(taper(points('0,0 3,-35 -1,-65 0,-92'), 3, 1.6), stem),
    group(
      contour(GOLD, 0.5),
      shape('M0-92C-12-96-13-108-7-112-3-108 3-108 7-112 13-108 12-96 0-92', petal),
      shape('M0-92C-8-100-6-111 0-117 6-111 8-100 0-92', downwards(pale, petal)),
      shape(
        'M0-92C-10-100-22-94-19-78-10-79-9-88 0-92C10-100 22-94 19-78 10-79 9-88 0-92C-10-86-7-76 0-71 7-76 10-86 0-92',
        downwards(pale, petal, petal),
      ),
    ),
    line('M0-90v8M-3-93q-7-1-10 4M3-93q7-1 10 4', LAMPLIGHT, 1.3),
  );

/**
 * A water lily 30 wide.
 * @param {string} blush
 * @returns {string} A motif.
 */
export function waterLily(blush) {
  const petal = motif(shape('M0 0C-6-5-4-12 0-17 4-12 6-5 0 0', downwards(blush, IVORY), contour(GOLD, 0.4)));
  return motif(
    [0, -26, 26, -54, 54, -80, 80].map((turn) => place(petal, [0, 0], { turn })),
    place(petal, [0, 1], { size: 0.7 }),
  );
}

/**
 * Cow parsley gone to seed, 150 tall.
 * @type {(stem: string, seed: string) => string}
 */
export const umbel = (stem, seed) => {
  const tips = spread(7, (t) => polar([0, -27], 6, lerp(-80, 80, t)));
  const ray = motif(line(['M0 0Q2-14 0-27', ...tips.map((tip) => d`M0-27L${tip}`)], stem, 0.55), dots(tips, seed, 2));
  const head = motif(fan(ray, 7, 130));
  return motif(
    line('M0 0C8-40-8-80 0-120M2-45Q16-58 24-76', stem, 1.4),
    place(head, [0, -120]),
    place(head, [24, -76], { size: 0.55, turn: 22 }),
  );
};

/**
 * Silver grass 150 tall, its plume combed by the wind.
 * @param {string} stem
 * @param {string} plume
 * @returns {string} A motif.
 */
export function silverGrass(stem, plume) {
  const stalk = points('0,0 0,-45 4,-85 12,-118');
  const strands = spread(8, (t) => ribbon(whiplash(follow(stalk, lerp(0.8, 1, t)).at, lerp(42, 14, t), lerp(30, 44, t), 85), 2.3));
  return motif(line(curve(stalk), stem, 1.1), shape(strands, plume));
}

/** A maple leaf of seven lobes, 24 wide. */
export function mapleLeaf() {
  const lobes = [6, 10, 13, 15, 13, 10, 6];
  const rim = lobes.flatMap((length, index) => {
    const heading = (index - 3) * 42;
    return [
      polar([0, 0], length * 0.33, heading - 21),
      polar([0, 0], length * 0.62, heading - 13),
      polar([0, 0], length, heading),
      polar([0, 0], length * 0.62, heading + 13),
    ];
  });
  return motif(shape(`${polyline(rim)}L0 1z`));
}

/**
 * A cherry flower of five notched petals, 14 wide.
 * @type {(heart: string) => string}
 */
export const blossom = (heart) =>
  motif(
    shape(
      times(5, (petal) => {
        /** @type {(radius: number, aside: number) => Point} */
        const at = (radius, aside) => polar([0, 0], radius, petal * 72 + aside);
        return d`M0 0Q${at(7, -44)} ${at(7, -9)}L${at(6, 0)} ${at(7, 9)}Q${at(7, 44)} 0 0`;
      }),
    ),
    disc([0, 0], 1.4, heart),
  );

/**
 * A fern about 100 wide.
 * @returns {string} A motif.
 */
export function fern() {
  const leaf = frond(whiplash([0, 0], 0, 62, 75), { pairs: 11, size: 0.62, splay: 58 });
  return motif(
    [-8, 22, 50].flatMap((turn) => [place(leaf, [0, 0], { turn }), place(leaf, [0, 0], { turn: -turn - 14, flip: true, size: 0.9 })]),
  );
}

/** A firefly in its own light. */
export const firefly = () => motif(glow([0, 0], [11, 11], '#f3ee9a', 0.8), disc([0, 0], 1.3, '#fffbd6'));

/**
 * A Glasgow rose, 48 wide: a disc cut into petals by its lead lines.
 * @type {(colour: string) => string}
 */
export const rose = (colour) =>
  motif(
    disc([0, 0], 24, colour, contour(GOLD, 1.2)),
    line(
      'M-22-9Q-4-24 17-17M8-20Q22-6 20 13M21 4Q8 22-12 21M-2 19Q-20 10-20-11M-12-15Q-14 2-2 10T19-3M-12-4Q0-16 13-10M5-11Q12-2 4 11M7-2Q-2 6-5-3q3-4 6-2',
      '#6c3848',
      1.3,
    ),
  );
