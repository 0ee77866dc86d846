// What changes with the seasons: the colours, the leaves, the weather and the flowers.
import { gull, swallow } from '../creatures.mjs';
import { dice, lerp, points, spread } from '../curves.mjs';
import { lilyPad } from '../land.mjs';
import { GOLD, IVORY, contour, disc, dots, downwards, group, line, mix, motif, place, scatter, shape } from '../paint.mjs';
import { blossom, fan, firefly, iris, lanceLeaf, mapleLeaf, silverGrass, tuft, umbel, waterLily } from '../plants.mjs';

/** @typedef {import('./place.mjs').Season} Season */

/**
 * Plants rooted at `roots`, each leaning and grown a little differently.
 * @param {string} plant
 * @param {string} roots
 * @param {number} size
 * @returns {string[]}
 */
function bed(plant, roots, size) {
  const roll = dice(roots.length);
  return points(roots).map((at) => place(plant, at, { size: size * roll(0.8, 1.15), turn: roll(-12, 8), flip: at[0] > 200 }));
}

/**
 * Petals or leaves on the wind, on their way from the tree to the ground.
 * @param {string} leaf
 * @param {string[]} colours
 * @param {number} size
 * @returns {string[]}
 */
function falling(leaf, colours, size) {
  const roll = dice(21);
  const places = [...scatter(roll, 9, [70, 290, 390, 520]), ...scatter(roll, 7, [70, 630, 390, 780]), ...scatter(roll, 14, [10, 812, 300, 890])];
  return places.map((at, index) => place(leaf, at, { turn: roll(0, 360), size: size * roll(0.6, 1.1), fill: colours[index % colours.length] }));
}

/** @type {(light: import('./place.mjs').Light, width: number) => string} */
const grass = ({ ground, woods }, width) =>
  group({ fill: mix(ground[1], woods, 0.5), ...contour(GOLD, 0.45, 0.7) }, bed(tuft(width), '10,905 60,915 290,922 335,905 385,900', 1.15));

/** @type {Season} */
const spring = {
  day: { sky: ['#5f8fb4', '#86abc6', '#d9c8d2', '#fde8d2'], cloud: '#fff1ea', rock: '#8b93bb', woods: '#46706a', ground: ['#adc088', '#4d7660'], bark: '#54383e', leaves: ['#cf7c9c', '#f4b3c4', '#fff0ee'] },
  night: { sky: ['#100f26', '#252450', '#5c4878', '#d09598'], cloud: '#b98aa8', rock: '#363466', woods: '#191c38', ground: ['#2f4650', '#0d1218'], bark: '#1a1220', leaves: ['#70406c', '#cf86a6', '#f8d3d8'] },
  foliage: ({ leaves }) => ({ leaf: blossom('#b8476c'), count: 20, size: 1.05, edge: leaves[0] }),
  distance: ({ night, bark }) => (night ? [] : [place(swallow(), [290, 300], { fill: bark, turn: -20, size: 0.75 }), place(swallow(), [326, 282], { fill: bark, turn: -40, size: 0.55 })]),
  foreground: (light) => [
    falling(motif(shape('M0 4C-5 0-3-5 0-3 3-5 5 0 0 4')), light.leaves.slice(1), 0.9),
    grass(light, 6),
    bed(iris(light.lit('#7a5cb8'), '#e6d8f6', light.ground[0]), '372,868 326,900 286,935 388,935 36,945 78,965', 1.1),
  ],
};

/** @type {Season} */
const summer = {
  day: { sky: ['#2f76a0', '#5aa0bc', '#acd5d2', '#f8f0cc'], cloud: '#fffaea', rock: '#5c92a8', woods: '#25594f', ground: ['#8db262', '#2b5c46'], bark: '#3f352c', leaves: ['#26614e', '#5c9a5a', '#bcd47c'] },
  night: { sky: ['#06141e', '#0e2e44', '#1f5c6c', '#8dbba4'], cloud: '#5f9ca0', rock: '#17425a', woods: '#08222a', ground: ['#1d4a3e', '#07110f'], bark: '#0b1416', leaves: ['#103a3a', '#2a6a56', '#72a672'] },
  foliage: () => ({ leaf: motif(fan(lanceLeaf(), 3, 84)), count: 11, size: 0.85, edge: GOLD }),
  distance: ({ leaves, lit }) => {
    const pad = lilyPad(downwards(leaves[2], leaves[1]));
    const floret = motif(shape('M0-3C5-6 7 2 0 5-7 2-5-6 0-3'));
    const raceme = motif(line('M0-30V60', leaves[1], 0.7), spread(22, (t, index) => place(floret, [((index % 3) - 1) * lerp(7, 1, t), t * 66], { size: lerp(1.1, 0.45, t), fill: mix(index % 2 ? '#f0e2fa' : '#bba2e2', lit('#7f5cc0'), t * 0.9) })));
    return [
      points('310,722 360,738 268,752 330,772 388,786 290,796 356,812 112,716').map((at) => place(pad, at, { size: (at[1] - 600) / 140, flip: at[0] % 4 === 0 })),
      points('312,721 334,771 362,810').map((at) => place(waterLily('#e88aa6'), at, { size: (at[1] - 600) / 160 })),
      points('84,196 104,150 298,128 322,176 346,226 376,258 78,392 108,376 140,364').map((at, index) => place(raceme, at, { size: 0.8 + (index % 3) * 0.12 })),
    ];
  },
  foreground: (light) => [
    grass(light, 3),
    bed(umbel(light.leaves[2], IVORY), '30,935 84,965 384,950', 0.95),
    light.night ? scatter(dice(6), 22, [60, 610, 395, 880]).map((at, index) => place(firefly(), at, { size: 0.6 + (index % 3) * 0.3 })) : [],
  ],
};

/** @type {Season} */
const autumn = {
  day: { sky: ['#4c7c90', '#7fa0a4', '#e4c9a0', '#fbdca0'], cloud: '#fdeccc', rock: '#96809a', woods: '#5c5040', ground: ['#d0a050', '#7c4530'], bark: '#42282a', leaves: ['#9a2f34', '#d85c2c', '#f6b648'] },
  night: { sky: ['#110d1c', '#2a1c38', '#663648', '#dc8c54'], cloud: '#b86e5c', rock: '#402844', woods: '#1e121e', ground: ['#553022', '#120a09'], bark: '#170d10', leaves: ['#5c1a28', '#b03c28', '#e69638'] },
  foliage: () => ({ leaf: mapleLeaf(), count: 13, size: 0.88, edge: GOLD }),
  distance: ({ bark, night }) => [group({ fill: night ? GOLD : bark }, points('262,296 280,288 298,278 316,270 284,306 304,312 324,316').map((at) => place(gull(), at, { size: 0.55 })))],
  foreground: (light) => [
    falling(mapleLeaf(), light.leaves.slice(1), 0.62),
    grass(light, 2.4),
    bed(silverGrass(GOLD, light.lit('#fff2d8')), '396,870 378,890 356,915 392,930 326,935 14,935 40,960', 1.1),
  ],
};

/** @type {Season} */
const winter = {
  snowy: true,
  day: { sky: ['#62809f', '#8ca3be', '#d0d0de', '#fbe6da'], cloud: '#fdf6f2', rock: '#8c9cc0', woods: '#3d5a68', ground: ['#fffcf8', '#b2bfda'], bark: '#41363f', leaves: ['#8c9cc0', '#b82e44', '#fffcf8'] },
  night: { sky: ['#080e1e', '#16264a', '#37527e', '#9fb2cc'], cloud: '#8ea4c8', rock: '#30467a', woods: '#111e38', ground: ['#b4c4e0', '#34466e'], bark: '#0f1220', leaves: ['#30467a', '#cc4454', '#dde6f6'] },
  foliage: ({ leaves }) => ({ leaf: motif(disc([0, 0], 2), disc([4, 1], 1.8), disc([1, 4], 1.8), shape('M-3-1Q2-8 7 0Q2-3-3-1', leaves[2])), count: 3, size: 1.1 }),
  distance: ({ ground }) => [shape('M400 690C350 686 310 700 336 708S290 722 262 730C240 740 320 744 300 758S250 790 230 810L400 860zM0 660C60 656 130 664 104 672S150 686 120 696 60 720 0 730z', ground[0], { opacity: 0.4, ...contour(IVORY, 0.8) })],
  foreground: ({ bark, ground, leaves }) => {
    const roll = dice(9);
    return [
      dots(points('204,814 216,820 222,816 236,827 244,824 256,836 265,834 276,847 286,846'), ground[1], 3.2),
      group({ fill: bark }, bed(tuft(1.6), '24,905 345,905 388,895', 0.8)),
      bed(umbel(bark, leaves[2]), '376,885 334,915 40,950', 1.05),
      [1.5, 2.3, 3.2].map((size) => dots(scatter(roll, Math.round(130 / size), [0, 250, 400, 890]), '#ffffff', size, 0.8)),
    ];
  },
};

export const SEASONS = { spring, summer, autumn, winter };
