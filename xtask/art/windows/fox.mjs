// A small fox that looks up at the moon from a clearing.
import { polar, times } from '../svg.mjs';
import { MOON, ORIGIN, almond, circle, curve, loft, mix, pose, ribbon, swell } from './geometry.mjs';
import { blade, bough, halo, jewel, leaf, pearls, star } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, place } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const SKY = { night: '080c3c 10207c 1a44b0 2884c8 84d4d8', day: 'e2a4a0 f2c0ac fadcb8 fef0cc fffbe8' };
const HEATHER = { night: GLASS.amethyst.night, day: '9c7898 b898b0 d8c0cc f4e4e4' };
const STARS = [[176, 214, 0.8], [428, 226, 1], [160, 330, 1.1], [446, 352, 0.8], [222, 410, 0.7], [372, 420, 1.1], [296, 446, 0.6], [150, 452, 0.75], [456, 462, 0.65], [300, 132, 0.9], [216, 506, 0.9], [376, 156, 0.55], [228, 152, 0.55]];

/** @type {import('./geometry.mjs').Surface} Rings round the moon, ever more stirred by the wind. */
const heavens = (u, v) => polar(MOON, mix(96, 500, v) + 44 * v * Math.sin(u * Math.PI * 4 + v * 9), u * 360 + v * 90);

/** @type {(studio: Studio) => string} */
function sittingFox(studio) {
  /** @type {(path: string, level: number) => string} */
  const fur = (path, level) => pane(path, studio.glow(GLASS.copper, level));
  /** @type {(path: string) => string} */
  const cream = (path) => pane(path, studio.glow(GLASS.ivory, 0.85));
  /** @type {(path: string) => string} */
  const dark = (path) => pane(path, studio.glow(GLASS.bark, 0.25));
  const brush = ribbon(curve('M428 770C420 826 336 828 280 812C226 796 186 770 206 696'), (t) => 70 * swell(mix(0.16, 1, t ** 1.3)));
  return [
    studio.contoured(
      fur('M324 548C326 524 340 502 356 490C366 512 368 536 360 558z', 0.4),
      fur('M298 680C304 720 304 760 300 796h18L330 690z', 0.35),
      fur('M374 590C376 630 398 654 418 684C446 726 448 780 415 800H330C320 760 300 700 310 640z', 0.55),
      fur('M374 590C376 630 398 654 418 684C390 680 360 660 344 620z', 0.7),
      fur('M418 684C446 726 448 780 415 800L380 760C384 730 366 700 356 660C376 682 398 688 418 684z', 0.45),
      fur('M430 730C410 694 360 712 360 762C360 780 368 792 378 800H415C434 788 440 756 430 730z', 0.7),
      fur('M312 684C318 720 324 760 320 800h16C340 764 362 716 362 676C360 650 330 640 312 684z', 0.7),
      dark('M321 756Q332 764 344 754L336 800H320z'),
      cream('M268 549C276 572 296 588 304 604C292 630 282 662 296 694L300 684C302 700 308 712 316 724L320 704 328 710C330 690 340 676 346 656L350 664C356 640 356 620 352 596L320 566z'),
      cream('M268 549C278 574 302 598 332 608C346 612 358 612 372 616L366 608 384 606 372 590 320 560z'),
      fur('M266 546C284 552 300 552 314 546C330 539 346 541 358 549C376 562 380 584 384 606C362 604 342 596 328 584C312 572 284 566 266 546z', 0.72),
      fur('M344 554C354 530 376 512 400 506C404 534 396 562 378 582C364 578 350 568 344 554z', 0.62),
      dark('M358 556C366 538 378 526 392 519C393 538 387 556 376 570z'),
      studio.mosaic(brush, { rows: 3, cuts: 3, gauge: 0.5, glass: (u) => (u > 0.72 ? GLASS.ivory : GLASS.copper), level: (u, v) => (u > 0.72 ? 0.85 : 0.55 + v * 0.25), slant: 0.22 }),
    ),
    leaded(0.5, pane('M314 562C316 552 331 553 336 567C328 571 319 569 314 562z', '#1c0c08'), pane('M263 544q7-3 12 3q-1 7-6 7q-5-3-6-10z', '#1c0c08')),
    leaded(0, pane(circle(2, [321, 560]), '#fff')),
  ].join('');
}

/** @type {(studio: Studio) => string} The left tree; its crown follows the arch. */
function tree(studio) {
  const sprays = [GLASS.teal, GLASS.emerald, GLASS.teal, GLASS.emerald].map((glass, kind) =>
    studio.motif([-84, 84, -42, 42, 0].map((turn, index) => moved(pose([0, -index * 3], turn), leaf(studio, glass, 0.4 + kind * 0.08 + index * 0.05, 38, 9)))),
  );
  const crown = [250, 218].flatMap((radius, row) =>
    times(9 - row, (index) => {
      const bearing = -7 - row * 12 - index * 13.5;
      return place(studio.pick(sprays), polar([300, 290], radius + 12 + studio.jitter(8), bearing), bearing + 200 + studio.jitter(40), 1 - row * 0.15);
    }),
  );
  return studio.contoured(
    bough(studio, 'M74 560C90 470 150 440 96 330', 16, 5, 1),
    bough(studio, 'M56 860C120 740 50 620 72 480C92 340 50 200 230 80', 62, 10, 3),
    leaded(0.9, crown),
  );
}

/** @type {(studio: Studio) => string[]} */
function hills(studio) {
  const floor = curve('M0 880C100 880 200 880 300 880C400 880 500 880 600 880');
  const fir = studio.motif(times(4, (tier) => pane('M0-40Q-8-14-26 0Q0 8 26 0Q8-14 0-40z', studio.fade(GLASS.emerald, 0.15, 0.8), pose([0, -tier * 20], 0, 1 - tier * 0.18))));
  return [
    studio.mosaic(loft(curve('M0 640C90 590 160 620 260 660C380 700 480 580 600 630'), floor), { rows: 4, cuts: 3, glass: HEATHER, level: (_, v) => 0.4 - v * 0.6 }),
    [[126, 690, 1.2], [172, 700, 0.9], [210, 704, 0.6], [484, 690, 1.25], [446, 700, 0.8]].map(([x, y, size]) => place(fir, [x, y], 0, size)),
    studio.mosaic(loft(curve('M0 690C100 680 180 720 300 712C420 704 500 680 600 700'), floor), { rows: 6, cuts: 4, glass: GLASS.teal, level: (u, v) => 0.7 - v * 0.35 - Math.abs(u - 0.5) * 0.7 }),
  ].flat();
}

/** @type {(studio: Studio) => string} */
function undergrowth(studio) {
  const flower = studio.motif(studio.wheel(5, ORIGIN, pane(almond(14, 5), studio.glow(GLASS.opal, 0.9))), jewel(studio, GLASS.amber, 3));
  return studio.contoured(
    ['M70 880C70 820 100 780 150 770', 'M90 885C110 830 160 820 200 846', 'M60 880C56 830 50 800 34 776'].map((path) => blade(studio, path, 18, GLASS.emerald, 0.6)),
    [[112, 806], [150, 848], [74, 842]].map(([x, y]) => place(flower, [x, y], x)),
  );
}

/** @type {import('./frame.mjs').Design} */
export const fox = {
  border: { ground: GLASS.teal, leaves: GLASS.copper, jewels: GLASS.amber },
  glaze: (studio) => [
    studio.mosaic(heavens, { rows: 10, cuts: 12, glass: SKY, level: (_, v) => 0.15 + 2.6 * (v - 0.42) ** 2 + (v < 0.1 ? 0.2 : 0), slant: 0.1 }),
    halo(studio, GLASS.opal, 80, 97, 0.7),
    pearls(studio, GLASS.amber, 98),
    STARS.map(([x, y, size]) => place(star(studio), [x, y], 0, size)),
    hills(studio),
    studio.mirrored(300, tree(studio), undergrowth(studio)),
    moved(pose([14, 78], 0, 0.91), sittingFox(studio)),
  ],
};
