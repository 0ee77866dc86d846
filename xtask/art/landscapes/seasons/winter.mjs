// Snow, red berries and ice closing over the lake.
import { dice, points } from '../curves.mjs';
import { IVORY, contour, disc, dots, group, motif, scatter, shape } from '../paint.mjs';
import { tuft, umbel } from '../plants.mjs';
import { bed } from './garden.mjs';

/** @type {import('./place.mjs').Season} */
export const winter = {
  snowy: true,
  day: {
    sky: ['#62809f', '#8ca3be', '#d0d0de', '#fbe6da'],
    cloud: '#fdf6f2',
    rock: '#8c9cc0',
    woods: '#3d5a68',
    ground: ['#fffcf8', '#b2bfda'],
    bark: '#41363f',
    leaves: ['#8c9cc0', '#b82e44', '#fffcf8'],
  },
  night: {
    sky: ['#080e1e', '#16264a', '#37527e', '#9fb2cc'],
    cloud: '#8ea4c8',
    rock: '#30467a',
    woods: '#111e38',
    ground: ['#b4c4e0', '#34466e'],
    bark: '#0f1220',
    leaves: ['#30467a', '#cc4454', '#dde6f6'],
  },
  foliage: ({ leaves }) => ({
    leaf: motif(disc([0, 0], 2), disc([4, 1], 1.8), disc([1, 4], 1.8), shape('M-3-1Q2-8 7 0Q2-3-3-1', leaves[2])),
    count: 3,
    size: 1.1,
  }),
  distance: ({ ground }) => [
    shape(
      'M400 690C350 686 310 700 336 708S290 722 262 730C240 740 320 744 300 758S250 790 230 810L400 860zM0 660C60 656 130 664 104 672S150 686 120 696 60 720 0 730z',
      ground[0],
      { opacity: 0.4, ...contour(IVORY, 0.8) },
    ),
  ],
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
