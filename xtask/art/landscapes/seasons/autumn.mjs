// Maple leaves, silver grass and geese going south.
import { gull } from '../creatures.mjs';
import { points } from '../curves.mjs';
import { GOLD, group, place } from '../paint.mjs';
import { mapleLeaf, silverGrass } from '../plants.mjs';
import { bed, falling, grass } from './garden.mjs';

/** @type {import('./place.mjs').Season} */
export const autumn = {
  day: {
    sky: ['#4c7c90', '#7fa0a4', '#e4c9a0', '#fbdca0'],
    cloud: '#fdeccc',
    rock: '#96809a',
    woods: '#5c5040',
    ground: ['#d0a050', '#7c4530'],
    bark: '#42282a',
    leaves: ['#9a2f34', '#d85c2c', '#f6b648'],
  },
  night: {
    sky: ['#110d1c', '#2a1c38', '#663648', '#dc8c54'],
    cloud: '#b86e5c',
    rock: '#402844',
    woods: '#1e121e',
    ground: ['#553022', '#120a09'],
    bark: '#170d10',
    leaves: ['#5c1a28', '#b03c28', '#e69638'],
  },
  foliage: () => ({ leaf: mapleLeaf(), count: 13, size: 0.88, edge: GOLD }),
  distance: ({ bark, night }) => [
    group(
      { fill: night ? GOLD : bark },
      points('262,296 280,288 298,278 316,270 284,306 304,312 324,316').map((at) => place(gull(), at, { size: 0.55 })),
    ),
  ],
  foreground: (light) => [
    grass(light, 4),
    falling(mapleLeaf(), light.leaves.slice(1), 0.7),
    bed(silverGrass(GOLD, light.night ? '#e6c898' : '#fff2d8'), '404,862 384,880 360,905 398,925 372,940 326,935', 1.2),
  ],
};
