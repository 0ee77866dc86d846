// Cherry blossom, irises and swallows.
import { swallow } from '../creatures.mjs';
import { motif, place, shape } from '../paint.mjs';
import { blossom, iris } from '../plants.mjs';
import { bed, falling, grass } from './garden.mjs';

/** @type {import('./place.mjs').Season} */
export const spring = {
  day: {
    sky: ['#5f8fb4', '#86abc6', '#d9c8d2', '#fde8d2'],
    cloud: '#fff1ea',
    rock: '#8b93bb',
    woods: '#46706a',
    ground: ['#b6c48e', '#3f6656'],
    bark: '#54383e',
    leaves: ['#cf7c9c', '#f4b3c4', '#fff0ee'],
  },
  night: {
    sky: ['#100f26', '#252450', '#5c4878', '#d09598'],
    cloud: '#b98aa8',
    rock: '#363466',
    woods: '#191c38',
    ground: ['#2f4650', '#0d1218'],
    bark: '#1a1220',
    leaves: ['#70406c', '#cf86a6', '#f8d3d8'],
  },
  foliage: ({ leaves }) => ({ leaf: blossom('#b8476c'), count: 20, size: 1.05, edge: leaves[0] }),
  distance: ({ night, bark }) =>
    night
      ? []
      : [
          place(swallow(), [290, 300], { fill: bark, turn: -20, size: 0.75 }),
          place(swallow(), [326, 282], { fill: bark, turn: -40, size: 0.55 }),
        ],
  foreground: (light) => [
    falling(motif(shape('M0 4C-5 0-3-5 0-3 3-5 5 0 0 4')), light.leaves.slice(1), 0.9),
    grass(light, 8),
    bed(iris(light.lit('#7a5cb8'), '#e6d8f6', light.ground[0]), '372,868 326,900 286,935 388,935 40,950 82,972', 1.1),
  ],
};
