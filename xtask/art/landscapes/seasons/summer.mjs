// Wisteria, water lilies and fireflies.
import { dice, lerp, points, spread } from '../curves.mjs';
import { lilyPad } from '../land.mjs';
import { GOLD, IVORY, downwards, line, mix, motif, place, scatter, shape } from '../paint.mjs';
import { fan, firefly, lanceLeaf, umbel, waterLily } from '../plants.mjs';
import { bed, grass } from './garden.mjs';

/** @type {import('./place.mjs').Season} */
export const summer = {
  day: {
    sky: ['#38749a', '#64a0b6', '#b4d4ca', '#f8f0cc'],
    cloud: '#fffaea',
    rock: '#5c92a8',
    woods: '#25594f',
    ground: ['#8db262', '#2b5c46'],
    bark: '#3f352c',
    leaves: ['#26614e', '#5c9a5a', '#bcd47c'],
  },
  night: {
    sky: ['#06141e', '#0e2e44', '#1f5c6c', '#8dbba4'],
    cloud: '#5f9ca0',
    rock: '#17425a',
    woods: '#08222a',
    ground: ['#1d4a3e', '#07110f'],
    bark: '#0b1416',
    leaves: ['#103a3a', '#2a6a56', '#72a672'],
  },
  foliage: () => ({ leaf: motif(fan(lanceLeaf(), 3, 84)), count: 11, size: 0.85, edge: GOLD }),
  distance: ({ leaves, lit }) => {
    const pad = lilyPad(downwards(leaves[2], leaves[1]));
    const floret = motif(shape('M0-3C5-6 7 2 0 5-7 2-5-6 0-3'));
    const raceme = motif(
      line('M0-40V60', leaves[1], 0.7),
      spread(22, (t, index) =>
        place(floret, [((index % 3) - 1) * lerp(7, 1, t), t * 66], {
          size: lerp(1.1, 0.45, t),
          fill: mix(index % 2 ? '#f0e2fa' : '#bba2e2', lit('#7f5cc0'), t * 0.9),
        }),
      ),
    );
    return [
      points('310,722 360,738 268,752 330,772 388,786 290,796 356,812 112,716').map((at) =>
        place(pad, at, { size: (at[1] - 600) / 140, flip: at[0] % 4 === 0 }),
      ),
      points('312,721 334,771 362,810').map((at) => place(waterLily('#e88aa6'), at, { size: (at[1] - 600) / 160 })),
      points('74,186 96,140 120,112 282,102 304,128 322,196 346,246 376,278 76,402 104,388 136,378').map((at, index) =>
        place(raceme, at, { size: 0.8 + (index % 3) * 0.12 }),
      ),
    ];
  },
  foreground: (light) => [
    grass(light, 4.5),
    bed(umbel(light.leaves[2], IVORY), '380,945 330,975', 0.95),
    light.night
      ? scatter(dice(6), 26, [60, 610, 395, 880])
          .filter(([x, y]) => Math.hypot(x - 180, y - 770) > 55)
          .map((at, index) => place(firefly(), at, { size: 0.6 + (index % 3) * 0.3 }))
      : [],
  ],
};
