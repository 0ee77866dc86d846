// Ways to plant the near bank, shared by the seasons.
import { dice, points } from '../curves.mjs';
import { GOLD, contour, group, mix, place, scatter } from '../paint.mjs';
import { tuft } from '../plants.mjs';

/**
 * Plants rooted at `roots`, each leaning and grown a little differently.
 * @param {string} plant
 * @param {string} roots
 * @param {number} size
 * @returns {string[]}
 */
export function bed(plant, roots, size) {
  const roll = dice(roots.length);
  return points(roots).map((at) => place(plant, at, { size: size * roll(0.8, 1.15), turn: roll(-10, 2), flip: at[0] > 200 }));
}

/**
 * Petals or leaves on the wind, on their way from the tree to the ground.
 * @param {string} leaf
 * @param {string[]} colours
 * @param {number} size
 * @returns {string[]}
 */
export function falling(leaf, colours, size) {
  const roll = dice(21);
  const places = [
    ...scatter(roll, 9, [70, 290, 390, 520]),
    ...scatter(roll, 7, [70, 630, 390, 780]),
    ...scatter(roll, 14, [10, 812, 300, 890]),
  ];
  return places.map((at, index) =>
    place(leaf, at, { turn: roll(0, 360), size: size * roll(0.6, 1.1), fill: colours[index % colours.length] }),
  );
}

/** @type {(light: import('./place.mjs').Light, width: number) => string} */
export const grass = ({ ground, woods }, width) =>
  group({ fill: mix(ground[1], woods, 0.5), ...contour(GOLD, 0.35, 0.6) }, bed(tuft(width), '4,915 290,922 335,905 385,900', 1.15));
