// The sea heaped up by the moon.
import { polar, times } from '../svg.mjs';
import { MOON, curve, heading, loft, mix, patch, rays, strata } from './geometry.mjs';
import { halo, jewel, pearls, star } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, pane, place } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const SKY = { night: '08082c 141458 2c2888 6c48a8 e8a880', day: 'e49c98 f2b8a0 fad6a4 feecb8 fffbe4' };
const SEA = { night: '04103c 0a3488 0c74b0 22bcc0 b8f8e0', day: '3f7488 5c9ca0 8cc2b0 c4e2c8 f8fbe4' };

/** @type {(studio: Studio) => string} A breaker that curls to the right round the origin. */
function breaker(studio) {
  const back = curve('M-330 240C-170 220-180-100 0-122C86-130 140-66 122-8C108 36 52 42 36 10');
  const face = curve('M230 240C40 250-56 130-44 30C-38-24 4-60 48-54C92-44 84 22 36 10');
  const water = loft(back, face);
  const curl = studio.motif(pane('M-14 8C-22-10-8-26 8-24C24-22 28-4 18 3C20-6 12-11 6-8C-2-4 2 6 8 10Q-4 16-14 8z', studio.glow(GLASS.opal, 0.9)));
  /** @type {(count: number, v: number, size: number) => string[]} */
  const foam = (count, v, size) =>
    times(count, (index) => {
      const age = index / (count - 1);
      const u = mix(0.9, 0.24, age ** 1.25);
      return place(curl, water(u, v), heading(back, u) - 75, size * (0.6 + 0.6 * Math.sin(age * 2.9)));
    });
  const drop = studio.motif(jewel(studio, GLASS.opal, 4.5));
  const spray = times(12, (index) => {
    const u = 0.36 + index * 0.037;
    return place(drop, polar(back(u), 40 + studio.jitter(11), heading(back, u) - 90), 0, 0.9 + studio.jitter(0.4));
  });
  return studio.motif(
    studio.contoured(pane(patch(water), studio.colour(SEA, 0.4))),
    studio.mosaic(water, { rows: 8, cuts: 6, glass: SEA, level: (u, v) => 0.3 + u * 0.75 - v * 0.3 + (Math.floor(v * 8) % 2 ? -0.08 : 0.1), slant: 0.06, variety: 0.05 }),
    leaded(0.9, studio.contoured(foam(19, 0, 1.1)), foam(17, 0.22, 0.7), spray),
  );
}

/** @type {import('./frame.mjs').Design} */
export const tide = {
  border: { ground: GLASS.sapphire, leaves: GLASS.opal, jewels: GLASS.copper },
  glaze(studio) {
    const wave = breaker(studio);
    return [
      studio.mosaic(rays(MOON, 96, 440, 4), { rows: 32, cuts: 3, glass: SKY, level: (u, v) => 0.75 - u * 0.75 + (Math.floor(v * 32) % 2 ? 0.1 : -0.1), slant: 0.05, variety: 0.05 }),
      halo(studio, GLASS.amber, 80, 100, 0.8),
      halo(studio, GLASS.opal, 100, 112, 0.7),
      pearls(studio, GLASS.teal, 113),
      times(9, (index) => place(star(studio), polar(MOON, index % 2 ? 165 : 205, (index - 4) * 24), 0, index % 2 ? 0.6 : 0.9)),
      studio.mosaic(strata(560, 880, 9), { rows: 12, cuts: 3, glass: SEA, level: (u, v) => 0.75 - v * 0.9 - Math.abs(u - 0.6) * 0.6, slant: 0.3 }),
      place(wave, [492, 560], 0, [-0.6, 0.6]),
      place(wave, [170, 560], -4, 1.12),
      place(wave, [440, 745], 0, [-0.8, 0.8]),
      place(wave, [130, 810], 6, 0.58),
      place(wave, [320, 862], 8, 0.42),
    ];
  },
};
