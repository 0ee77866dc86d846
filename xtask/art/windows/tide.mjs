// The sea heaped up by the moon.
import { polar, times } from '../svg.mjs';
import { MOON, curve, heading, loft, mix, patch, rays, ribbon, strata, swell } from './geometry.mjs';
import { halo, jewel, pearls, star } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { pane, place } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */
/** @typedef {import('./geometry.mjs').Curve} Curve */

const SKY = { night: '060828 101050 242484 4c50c0 a8b4f4', day: 'e49c98 f2b8a0 fad6a4 feecb8 fffbe4' };
const FOAM = { night: '28b0c4 a0ece4 f4fff0 fffbe0', day: '8cc2b0 d8ecd8 fffcee fffef8' };
const SEA = { night: '04103c 0a3488 0c74b0 22bcc0 b8f8e0', day: '3f7488 5c9ca0 8cc2b0 c4e2c8 f8fbe4' };

/** @type {(v: number, rows: number) => number} Makes every other row a little lighter. */
const alternate = (v, rows) => (Math.floor(v * rows) % 2 ? 0.1 : -0.1);

/** @type {(studio: Studio) => string} A tongue of foam that ends in a scroll. Returns an id for `place`. */
function foamCurl(studio) {
  const spine = curve('M-62 2C-36 8-22-22 2-22C24-22 28 6 11 8C1 9-2-2 6-5');
  return studio.motif(pane(patch(ribbon(spine, (t) => 15 * swell(t ** 0.8) ** 1.4)), studio.fade(FOAM, 0.1, 1.1)));
}

/** @type {(studio: Studio, crest: Curve, from: number, to: number, count: number, size: number) => string[]} */
const foam = (studio, crest, from, to, count, size) =>
  times(count, (index) => {
    const age = index / (count - 1);
    const t = mix(to, from, age ** 1.15);
    return place(foamCurl(studio), crest(t), heading(crest, t) - 102, size * (0.65 + 0.45 * swell(age)));
  });

/** @type {(studio: Studio) => string} A wave that curls to the right round the origin; a swell in front must hide its foot. */
function breaker(studio) {
  const back = curve('M-340 250C-190 200-180-104 0-126C90-134 146-66 128-4C114 44 44 52 26 6');
  const face = curve('M240 270C40 250-62 130-52 34C-46-18-4-54 36-50C74-44 78 18 26 6');
  const water = loft(back, face);
  const drop = studio.motif(jewel(studio, GLASS.opal, 4));
  const spray = times(10, (index) => {
    const t = 0.46 + index * 0.033;
    return place(drop, polar(back(t), 46 + studio.jitter(10), heading(back, t) - 90), 0, 0.9 + studio.jitter(0.4));
  });
  return studio.motif(
    studio.contoured(pane(patch(water), studio.colour(SEA, 0.4))),
    studio.mosaic(water, { rows: 8, cuts: 6, glass: SEA, level: (u, v) => 0.55 + u * 0.6 - v * 0.45 + alternate(v, 8), slant: 0.05, variety: 0.05, gauge: 0.6 }),
    studio.contoured(pane(patch(ribbon(back, (t) => 24 * swell(t ** 1.5))), studio.fade(FOAM, 0.1, 1)), foam(studio, back, 0.27, 0.76, 9, 1.2)),
    spray,
  );
}

/** @type {(studio: Studio, path: string, depth: number) => string[]} A long roller across the whole window. */
function roller(studio, path, depth) {
  const crest = curve(path);
  const water = loft(crest, (t) => [crest(t)[0] - 30, crest(t)[1] + depth]);
  return [
    studio.mosaic(water, { rows: 6, cuts: 3, glass: SEA, level: (u, v) => 0.8 - v * 0.8 - Math.abs(u - 0.55) * 0.3, slant: 0.3, variety: 0.06, gauge: 0.8 }),
    studio.contoured(pane(patch(ribbon(crest, () => 7)), studio.streak(FOAM, 0.5)), foam(studio, crest, 0.56, 0.84, 4, 0.95), foam(studio, crest, 0.12, 0.22, 2, 1)),
  ];
}

/** @type {import('./frame.mjs').Design} */
export const tide = {
  border: { ground: GLASS.sapphire, leaves: GLASS.opal, jewels: GLASS.amber },
  glaze(studio) {
    const wave = breaker(studio);
    return [
      studio.mosaic(rays(MOON, 96, 440), { rows: 32, cuts: 3, glass: SKY, level: (u, v) => 0.85 - u * 0.85 + alternate(v, 32), slant: 0.03, variety: 0.05 }),
      halo(studio, GLASS.amber, 80, 100, 0.8),
      halo(studio, GLASS.opal, 100, 112, 0.7),
      pearls(studio, GLASS.teal, 113),
      times(9, (index) => place(star(studio), polar(MOON, index % 2 ? 165 : 205, (index - 4) * 22.5), 0, index % 2 ? 0.6 : 0.9)),
      studio.mosaic(strata(610, 780, 7), { rows: 6, cuts: 3, glass: SEA, level: (_, v) => 0.3 - v * 0.3, slant: 0.3 }),
      place(wave, [452, 610], 0, 0.58),
      place(wave, [194, 558], 0, 1.08),
      roller(studio, 'M0 730C70 680 140 700 220 730C320 766 400 690 470 696C530 700 570 730 640 730', 130),
      roller(studio, 'M-20 850C60 850 90 790 170 796C250 802 270 846 360 836C450 826 520 780 640 820', 110),
    ];
  },
};
