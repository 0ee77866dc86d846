// The postcard's view and stamp, the boarding pass, the itinerary's arch, the passport and the customs house.
import { spine, tendril } from '../ornaments/curves.mjs';
import { arc, disc, mirrored, ORIGIN, path, pen, placed, sprout, star, studs, use } from '../ornaments/kit.mjs';
import { line, panel, pearls, stalk } from '../rooms/shared.mjs';
import { d, el, seeded, times } from '../svg.mjs';
import { about, BARE, cloud, gouge, guilloche, HATCHED, laurel, ring, ripple, rose, saveCut, saveReversed, stars, swallow } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** @type {(at: Point, scale: number) => string} */
const cypress = (at, scale) => path('M0 0C-9-8-4-26 0-42C4-26 9-8 0 0Z', placed(at, scale));

function postcard() {
  /** @type {(x: number, y: number, height: number) => string} */
  const house = (x, y, height) => about([x, y], path(d`M0 0H20V${height}H0Z`, panel(0.9)), path('M-2 0L10-9 22 0Z'), path('M4 5h3v6H4ZM13 5h3v6h-3Z'));
  saveCut(
    'view',
    [340, 170],
    about([226, 112], studs({ radius: 130, count: 34, colour: '#555', width: 170, length: 0.7, reach: 90 }), arc(38, 90, panel(0.6)), arc(32, 90, panel(1.2, HATCHED))),
    [cloud([290, 52], 1), cloud([160, 38], 0.7), swallow([214, 36], 0.42, -20), swallow([236, 24], 0.3, -10)],
    path('M0 52C40 40 70 62 100 80S150 104 176 112H0Z', panel(1, HATCHED)),
    path('M44 34H58V90H44Z', panel(0.9)),
    path('M42 34L51 14 60 34ZM48.5 48V41a2.5 2.5 0 0 1 5 0V48Z'),
    [house(18, 68, 30), house(62, 72, 30), house(38, 86, 26), house(88, 88, 24), house(8, 96, 16), house(66, 98, 14), house(114, 99, 13)],
    [cypress([8, 78], 0.9), cypress([142, 113], 0.7), cypress([152, 113], 0.5)],
    line('M0 112H340', 1.2),
    el('g', { id: 'sea' }, ripple([-4, 119], 43, 0.6), ripple([-12, 126], 44, 0.8)),
    [14, 28, 42].map((y) => use('sea', { y })),
    path('M272 74C290 92 298 112 298 134H272Z', panel(1.2)),
    path('M268 84C264 104 256 122 244 134H268Z', panel(1.2, HATCHED)),
    path('M240 138H306Q298 152 286 152H260Q246 150 240 138Z'),
    line('M270 138V66l10 3-10 3', 1.2),
    path('M1 1H339V169H1Z', pen('#fff', 2)),
  );
  const stamp = [path('M0 0H54V66H0Z'), pearls('M0 0H54V66H0Z', 3.8, 6).replace('#fff', '#000'), path('M5 5H49V61H5Z', BARE), line('M8 58V27A19 19 0 0 1 46 27V58ZM27 38V58', 0.8), mirrored('pair', 27, use('leaf', placed([27, 56], 0.75, 50))), rose([27, 27], 13)];
  saveCut('stamp', [100, 74], el('g', placed([42, 2], 1, 3), stamp), times(4, (row) => ripple([2, 42 + row * 6], 6, 0.9)));
}

function boardingPass() {
  const wing = times(5, (row) => path(d`M122 ${9 + row * 6}H${218 - row * 16}q-3 4.4-12 4.4H122Z`));
  saveReversed('wings', [220, 48], mirrored('wing', 110, wing), about([110, 24], disc(ORIGIN, 24, BARE), ring(20.5, 1.6), swallow([2, -1], 0.74, -30)));
  saveCut('swallow', [44, 44], swallow([25, 22], 1));
  saveCut('visa-alone', [64, 22], swallow([34, 11], 0.52, -20), stars([12, 15, 3.5], [53, 15, 3.5]));
  saveCut('visa-together', [64, 22], swallow([22, 12], 0.48, -24), swallow([44, 11], 0.48, -24));
  const random = seeded(12);
  let bars = '';
  for (let x = 0; x < 236; ) {
    const width = 1 + Math.floor(random() ** 2 * 4);
    bars += d`M${x} 0h${width}v44h${-width}Z`;
    x += width + 1 + Math.floor(random() * 3);
  }
  saveCut('barcode', [240, 44], path(bars));
}

function arch() {
  const stem = spine('M334 150C326 110 346 80 324 44C314 28 296 16 268 12');
  const spandrel = [stalk(stem, 2.4), sprout('leaf', stem, [[0.42, -24, 0.7], [0.55, -50, 0.8], [0.78, -40, 0.8], [0.86, 36, 0.6], [0.99, 0, 0.8]]), rose([318, 30], 15)];
  const land = [
    about([0, -38], studs({ radius: 58, count: 25, colour: '#fff', width: 56, length: 0.6, reach: 86 }), disc(ORIGIN, 24, panel(1.2))),
    path('M-126 0L-84-58-62-38-44-52-6-22 36-46 52-36 78-62 126 0Z', panel(1.1, HATCHED)),
    path('M-84-58L-73-48-80-46-84-40-88-47-94-44ZM78-62L90-46 83-48 78-42 74-49 64-48Z', panel(0.9)),
    path('M-132 0C-90-34-40-12 0-24C40-34 90-26 132 0Z'),
    path('M0-25C-22-18 22-14-26 1H22C44-16-8-18 4-26Z', BARE),
    swallow([-44, -88], 0.45, -20),
  ];
  const stones = [arc(156, 90, pen('#fff', 1.6)), studs({ radius: 148, count: 33, colour: '#fff', width: 16, length: 0.8, reach: 90 }), arc(140, 90, pen('#fff', 1)), studs({ radius: 135, count: 72, colour: '#fff', width: 1.8, reach: 90 })];
  saveCut('arch', [340, 170], about([170, 168], land, stones, path('M-12-166H12L8-137H-8Z'), star([0, -152], 7, BARE), line('M-170 1H170', 2)), mirrored('spandrel', 170, spandrel.flat()));
}

function papers() {
  const globe = [disc(ORIGIN, 31, panel(0.7)), ring(27, 1.6), line('M0-27V27M-27 0H27M0-27C-16-14-16 14 0 27C16 14 16-14 0-27M0-27C-29-18-29 18 0 27C29 18 29-18 0-27M-21-17Q0-9 21-17M-21 17Q0 9 21 17', 0.8)];
  saveCut('globe', [180, 160], about([90, 76], guilloche('lathe', 32, 58, 30), globe, mirrored('wreath', 0, laurel(69, 9, 0.75)), star([0, -68], 7)));
  const pan = [tendril('M40 20C50 12 58 24 68 19', 2.4, -3.4), line('M64 21L53 49M64 21L75 49', 0.7), path('M51 49H77C73 58 55 58 51 49Z'), path('M40 12H41.4V58Q42 66 54 68V70H40Z')];
  saveCut('scales', [80, 72], mirrored('pan', 40, pan), star([40, 7], 7), rose([16, 43], 6), star([64, 43], 6));
  saveCut('cross', [16, 16], line('M2.5 2.5L14 13.5M13.5 2L2.5 14', 2));
  saveCut('tick', [16, 16], line('M3 8.5L6.5 12.5 13.5 3', 2));
  saveCut('ticket', [300, 60], mirrored('side', 150, stars([196, 30, 10], [222, 30, 7], [243, 30, 5]), line('M182 14H284M182 46H284', 0.7)), about([150, 30], disc(ORIGIN, 28), studs({ radius: 24, count: 32, colour: '#000', width: 1.6 }), gouge('M-12 1L-4 10 13-10', 3.4)));
}

export function drawTravel() {
  for (const draw of [postcard, boardingPass, arch, papers]) draw();
}
