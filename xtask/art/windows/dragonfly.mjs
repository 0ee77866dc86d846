// A dragonfly that rises to the moon between irises and bulrushes.
import { times } from '../svg.mjs';
import { MOON, ORIGIN, almond, curve, loft, mix, patch, pose, rays, strata } from './geometry.mjs';
import { atTip, blade, halo, jewel, pearls, stem, wreath } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const AIR = { night: '030c24 052848 06505c 108878 7cd098', day: '6c9c88 94b894 c0d4a4 ece4ac fff4cc' };
const WING = { night: '6a3cc0 5a8cf0 80e0e8 e8fce0 ffe09a f890a8', day: 'b86c9c e898b0 f8c8c8 fff0e4 ffdc98 f0a078' };

/** @type {(studio: Studio, leading: string, trailing: string) => string} Both edges run from the thorax to the tip. */
function wing(studio, leading, trailing) {
  const membrane = loft(curve(leading), curve(trailing));
  return [
    studio.contoured(pane(patch(membrane), studio.colour(WING, 0.5))),
    studio.mosaic(membrane, { rows: 5, cuts: 7, glass: WING, level: (u, v) => u * 0.95 + (0.5 - v) * 0.25, gauge: 0.5 }),
    studio.bar(patch(membrane), 1.4),
    jewel(studio, GLASS.ruby, 5, membrane(0.72, 0.2)),
  ].join('');
}

/** @type {(studio: Studio) => string} */
function body(studio) {
  const abdomen = times(10, (index) => {
    const size = mix(0.5, 1.1, index / 9);
    return pane('M-10-16Q0-21 10-16C13-4 10 10 7 17Q0 21-7 17C-10 10-13-4-10-16z', studio.glow(index % 2 ? GLASS.amber : GLASS.copper, 0.7), pose([300, 780 - index * 27], 0, [size, 0.9]));
  });
  return studio.contoured(
    studio.mirrored(300, wire('M290 456C266 440 270 420 258 404M296 414C292 398 284 390 274 388', 2), pane(almond(26, 3), studio.glow(GLASS.amber, 0.7), pose([298, 792], 190))),
    abdomen,
    pane('M300 438C326 438 326 490 312 524Q300 532 288 524C274 490 274 438 300 438z', studio.glow(GLASS.amber, 0.7)),
    pane(almond(66, 9), studio.glow(GLASS.ruby, 0.6), pose([300, 518])),
    jewel(studio, GLASS.amber, 15, [300, 424]),
    [287, 313].map((x) => jewel(studio, GLASS.sapphire, 12, [x, 425])),
  );
}

/** @type {(studio: Studio) => string} */
function iris(studio) {
  const fall = 'M0 0C-14-12-40-12-50 8C-56 22-50 38-42 46C-38 36-24 34-20 22C-17 10-10 4 0 0z';
  return studio.motif(
    studio.mirrored(0, pane('M0 0C-22-6-36-30-24-52C-10-42-2-24 0 0z', studio.fade(GLASS.amethyst, 0.3, 0.85)), pane(fall, studio.glow(GLASS.amethyst, 0.55))),
    pane(almond(64, 15), studio.fade(GLASS.amethyst, 0.45, 1)),
    pane('M0 0C-22 12-24 38 0 54C24 38 22 12 0 0z', studio.fade(GLASS.amethyst, 0.35, 0.9)),
    [180, 100, 260].map((turn) => pane(almond(26, 4), studio.glow(GLASS.amber, 0.85), pose(ORIGIN, turn))),
  );
}

/** @type {(studio: Studio) => string} The left bank. */
function reeds(studio) {
  const rush = studio.motif(wire('M0 0v-84', 2), pane('M-8 0v-54a8 10 0 0 1 16 0V0a8 10 0 0 1-16 0z', studio.glow(GLASS.copper, 0.6)));
  const rushes = ['M50 880C90 700 30 480 66 300', 'M70 880C20 600 70 330 150 182'];
  const irises = ['M110 880C130 800 96 740 112 664', 'M150 880C160 840 196 810 200 760'];
  const leaves = ['M60 880C10 500 30 200 230 84', 'M80 890C30 600 150 420 124 270', 'M100 885C150 720 170 640 250 610', 'M60 885C70 780 70 700 36 610', 'M90 885C90 820 70 770 34 750', 'M170 885C190 830 240 800 268 826', 'M120 885C140 800 150 760 156 700'];
  return studio.contoured(
    leaves.map((path, index) => blade(studio, path, 20, GLASS.emerald, 0.6 + (index % 3) * 0.1)),
    rushes.map((path) => stem(studio, path, 6, 4, GLASS.amber) + atTip(rush, path)),
    irises.map((path, index) => stem(studio, path, 8, 6) + atTip(iris(studio), path, 1 - index * 0.25)),
  );
}

/** @type {import('./frame.mjs').Design} */
export const dragonfly = {
  border: { ground: GLASS.amethyst, leaves: GLASS.amber, jewels: GLASS.teal },
  glaze: (studio) => [
    studio.mirrored(300, studio.mosaic((u, v) => rays(MOON, 90, 580, 5 * Math.sin(v * Math.PI))(u, v / 2), { rows: 15, cuts: 7, glass: AIR, level: (u) => 0.85 - u * 0.8, slant: 0.08 })),
    studio.mosaic(strata(770, 875, 7), { rows: 5, cuts: 3, glass: GLASS.sapphire, level: (u) => 0.65 - Math.abs(u - 0.5) }),
    leaded(1.4, wreath(studio, 10, 128, MOON, studio.contoured(moved('scale(.75 1.1)', jewel(studio, GLASS.amber, 10))), 0.5)),
    halo(studio, GLASS.amber, 80, 102, 0.8),
    pearls(studio, GLASS.teal, 103),
    studio.mirrored(
      300,
      reeds(studio),
      wing(studio, 'M290 486C230 484 160 492 110 512C70 528 46 552 58 570', 'M290 502C260 560 200 574 150 580C110 586 68 588 58 570'),
      wing(studio, 'M290 460C240 424 170 396 110 390C70 386 40 392 42 412', 'M290 476C240 486 180 478 130 464C84 452 44 436 42 412'),
    ),
    body(studio),
  ],
};
