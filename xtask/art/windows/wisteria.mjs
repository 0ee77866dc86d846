// Wisteria hanging from an old vine, over a lake at the edge of the day.
import { polar, times } from '../svg.mjs';
import { MOON, curve, loft, mix, strata } from './geometry.mjs';
import { blade, bough, halo, leaf, pearls } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const SKY = { night: '070c38 12247a 2c3ca8 8450b0 e8808c ffc070 fff0b0', day: '94b8b4 bcd4c0 e4ecd0 fdf0c8 fbd8a4 f8c49c fff0c8' };
const PERIWINKLE = { night: '141058 3440c0 8098f8 eef0ff', day: 'a85c8c d48cb0 f2c2d4 fff6f0' };

/** Where each raceme hangs from and its size, from back to front. The colours alternate, so that one stands out on the next. */
const RACEMES = [
  [128, 350, 1.1], [545, 380, 1.25], [474, 310, 1.1], [56, 340, 1.1], [174, 250, 0.8], [430, 235, 0.8],
  [84, 200, 1.1], [146, 120, 0.95], [524, 190, 1.1], [460, 116, 0.9], [218, 74, 0.6], [300, 44, 0.5], [382, 70, 0.6],
];

/** @type {(studio: Studio, glass: import('./palette.mjs').Glass) => string} Open pale florets above, tight dark buds below. */
function raceme(studio, glass) {
  const florets = [0.3, 0.45, 0.6, 0.75, 0.9].map((level) =>
    studio.motif(
      pane('M0-11C7-17 17-10 14 0C12 7 5 9 0 9S-12 7-14 0C-17-10-7-17 0-11z', studio.glow(glass, level)),
      pane('M0-2C7 2 6 11 0 16C-6 11-7 2 0-2z', studio.glow(glass, level - 0.25)),
    ),
  );
  const tiers = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 3, 4, 3, 2];
  const hanging = tiers.flatMap((count, tier) => {
    const height = tier / (tiers.length - 1);
    const size = mix(0.45, 1, Math.min(1, height * 1.5));
    return times(count, (index) => {
      const offset = index - (count - 1) / 2;
      const x = offset * 20 * size + 9 * Math.sin(height * 5) + studio.jitter(3);
      const shade = Math.max(0, Math.min(4, Math.round(0.8 + height * 3.4 + studio.jitter(1.1))));
      return place(florets[shade], [Math.round(x), Math.round(225 * (1 - height ** 1.2) + studio.jitter(4))], Math.round(studio.jitter(20) - offset * 22), size);
    });
  });
  return studio.motif(studio.contoured(hanging));
}

/** @type {(studio: Studio, level: number) => string} A pinnate leaf. */
function frond(studio, level) {
  const rib = 'M0 0C4-30 12-52 26-72';
  const leaflets = [level, level + 0.2].map((tint) => studio.motif(leaf(studio, GLASS.emerald, tint, 35, 7.5)));
  const pairs = times(6, (index) => place(leaflets[index % 2], curve(rib)(0.25 + Math.floor(index / 2) * 0.3), (index % 2 ? 58 : -52) + index * 5));
  return studio.motif(wire(rib), pairs, place(leaflets[1], [24, -69], 36));
}

/** @type {(studio: Studio) => string[]} */
function lake(studio) {
  const shore = curve('M0 700C100 700 200 700 300 700C400 700 500 700 600 700');
  return [
    studio.mosaic(strata(20, 700, 13), { rows: 19, cuts: 3, glass: SKY, level: (_, v) => v ** 1.6, variety: 0.05 }),
    studio.mosaic(loft(curve('M0 660C120 690 260 700 340 668C420 620 470 630 600 600'), shore), { rows: 2, cuts: 3, glass: GLASS.amethyst, level: (_, v) => 0.4 - v * 0.3 }),
    studio.mosaic(loft(curve('M0 610C90 600 150 640 210 664C260 686 300 696 350 700'), shore), { rows: 2, cuts: 2, glass: GLASS.sapphire, level: (_, v) => 0.4 - v * 0.3 }),
    studio.mosaic(strata(700, 875, 6), { rows: 9, gauge: 0.7, cuts: 5, glass: SKY, level: (u, v) => 1 - v * 0.5 - Math.abs(u - 0.5) * 1.3, slant: 0.35 }),
  ];
}

/** @type {import('./frame.mjs').Design} */
export const wisteria = {
  border: { ground: GLASS.emerald, leaves: GLASS.amethyst, jewels: GLASS.amber },
  glaze(studio) {
    const racemes = [raceme(studio, GLASS.amethyst), raceme(studio, PERIWINKLE)];
    const fronds = [0.4, 0.55, 0.7].map((level) => frond(studio, level));
    return [
      lake(studio),
      halo(studio, GLASS.amber, 80, 100, 0.75),
      pearls(studio, GLASS.opal, 101),
      studio.contoured(
        bough(studio, 'M120 890C170 770 20 740 58 600C100 470 20 380 70 240C130 40 390 0 500 160', 44, 12, 3),
        bough(studio, 'M40 890C40 800 150 770 110 660C70 570 30 500 60 400', 24, 8),
        studio.mirrored(300, ['M50 880C60 820 90 790 150 786', 'M70 880C100 830 160 820 216 850', 'M40 880C36 800 50 750 84 716'].map((path, index) => blade(studio, path, 17, GLASS.emerald, 0.45 + index * 0.1))),
      ),
      leaded(0.8, RACEMES.map(([x, y, size], index) => place(racemes[index % 2], [x, y], 0, [index % 2 ? -size : size, size]))),
      leaded(0.9, studio.contoured(times(18, (index) => {
        const bearing = mix(-96, 96, index / 17);
        const side = Math.sign(bearing);
        return place(studio.pick(fronds), polar(MOON, 250 + Math.abs(bearing) / 4, bearing), bearing + side * (104 + studio.jitter(26)), [side * 0.85, 0.85]);
      }))),
    ];
  },
};
