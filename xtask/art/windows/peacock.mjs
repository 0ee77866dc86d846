// A peacock in full display, with the moon as the greatest eye of its train.
import { polar, times } from '../svg.mjs';
import { MOON, ORIGIN, almond, circle, curve, mix, patch, pose, ribbon, strata } from './geometry.mjs';
import { blossom, bough, halo, leaf, pearls } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

/** @type {import('../svg.mjs').Point} Where the quills meet. */
const ROOT = [300, 700];
const BREAST = { night: '0a1060 1434c4 1c80f0 7ce8f8', day: '27527c 3a7ca4 66b0c0 c4ecdc' };
const COVERT = { night: '0c4428 5c8c24 e0c040 fff4a8', day: '84a66c c8c878 f6dc8c fff7d0' };
const GREAT_EYE = 'M300 392C226 392 176 336 178 268C180 186 262 158 300 104C338 158 420 186 422 268C424 336 374 392 300 392z';
const IRIS = { night: GLASS.teal.night, day: GLASS.blush.day };
const SCALE = 'M-10 0C-10 9-4 14 0 16C4 14 10 9 10 0C6-6-6-6-10 0z';

/** @type {(studio: Studio, vane: import('./palette.mjs').Glass, level: number) => string} The eye is on the origin. */
function feather(studio, vane, level) {
  const barbs = 'M0 110Q-8 70-30 48M0 80Q-14 44-41 20M0 52Q-28 24-44-6M-18 0Q-34-14-34-32M-10-20Q-20-34-17-48';
  return studio.motif(
    studio.contoured(pane('M0 150C-10 80-46 44-44-4C-42-36-14-46 0-64C14-46 42-36 44-4C46 44 10 80 0 150z', studio.fade(vane, level - 0.7, level + 0.1))),
    leaded(0.7, studio.mirrored(0, wire(barbs))),
    wire('M0 150V-64', 1.3),
    pane('M0 36C-20 34-30 18-28 0C-26-20-10-30 0-42C10-30 26-20 28 0C30 18 20 34 0 36z', studio.fade(GLASS.amber, 0.35, 1)),
    pane(circle(19, [0, 9]), studio.glow(IRIS, 0.7)),
    pane('M0 19C-6 26-14 19-13 10C-12-6 12-6 13 10C14 19 6 26 0 19z', studio.glow(BREAST, 0.2)),
  );
}

/** @type {(studio: Studio) => string[]} Ranks of feathers, the longest first. */
function train(studio) {
  const feathers = [feather(studio, GLASS.teal, 0.55), feather(studio, GLASS.emerald, 0.62)];
  const ranks = [[630, 9, 1.1], [545, 10.4, 1.05], [462, 11.8, 1], [384, 13.2, 0.94], [312, 14.6, 0.85], [246, 16, 0.73], [188, 18, 0.6]];
  return ranks.flatMap(([radius, step, size], rank) =>
    times(15, (index) => (index - 7 + (rank % 2) / 2) * step)
      .filter((turn) => Math.abs(turn) < 112 && Math.abs(polar(ORIGIN, radius, turn)[0]) < 320)
      .map((turn) => place(feathers[rank % 2], polar(ROOT, radius, turn), turn, size)),
  );
}

/** @type {(studio: Studio) => string[]} The small gold-green feathers that set off the blue of the body. */
function coverts(studio) {
  const covert = studio.motif(pane(circle(15), studio.fade(COVERT, 0, 1)), pane(circle(7, [0, -1]), studio.glow(GLASS.teal, 0.55)));
  return [140, 120, 100, 80].flatMap((radius, rank) => {
    const count = 21 - rank * 3;
    return times(count, (index) => {
      const turn = mix(-116, 116, index / (count - 1));
      return place(covert, polar(ROOT, radius, turn), turn);
    });
  });
}

/** @type {(studio: Studio) => string} */
function bird(studio) {
  const body = 'M268 462C276 440 306 432 322 452C344 484 308 528 318 572C326 606 362 630 360 690C358 740 326 776 300 792C270 776 238 740 238 686C238 630 268 604 274 566C280 526 306 500 296 482C290 474 278 476 268 472z';
  const scales = [0.35, 0.5, 0.65, 0.8].map((level) => studio.motif(pane(SCALE, studio.fade(BREAST, level + 0.15, level - 0.2))));
  const plumage = times(15, (row) => {
    const y = 776 - row * 15;
    const count = row > 10 ? 5 : 7;
    return times(count, (column) => {
      const offset = column - (count - 1) / 2 + (row % 2) / 2 - 0.25;
      return place(scales[Math.max(0, Math.min(3, Math.round(2.8 - Math.abs(offset + 0.5) * 0.8 + studio.jitter(0.7))))], [299 + offset * 20, y - Math.round(offset ** 2)]);
    });
  }).flat();
  const wing = times(5, (index) => moved(pose([262 - index * 2, 690 - index * 15], 186 + index * 5), leaf(studio, index % 2 ? GLASS.teal : GLASS.copper, 0.6, 112 - index * 8, 13)));
  const crest = [-26, -8, 10, 28, 46].map((turn) => moved(pose([302, 444], turn), wire('M0 0v-30', 1.6), pane(almond(20, 5), studio.glow(BREAST, 0.8), pose([0, -26]))));
  const throat = patch(ribbon(curve('M306 462C330 490 292 530 293 570'), (t) => 12 * Math.sin(Math.PI * t)));
  return [
    studio.contoured(
      studio.mirrored(300, pane('M282 770v44l-16 12 20-5 4 8 3-9 8 3-11-10v-43z', studio.glow(GLASS.amber, 0.6)), wing),
      crest,
      pane('M270 460C258 464 250 470 245 478C254 474 262 473 271 473z', studio.glow(GLASS.ivory, 0.7)),
      pane(body, studio.fade(BREAST, 0.9, 0.4)),
    ),
    leaded(0.7, studio.within(body, plumage), pane(throat, studio.glow(BREAST, 0.85))),
    wire(body, 1.5),
    leaded(0.6, pane('M274 463C283 451 296 451 306 461C296 467 284 468 274 463z', studio.glow(GLASS.opal, 1)), pane(circle(4, [290, 459]), studio.metal.contour)),
  ].join('');
}

/** @type {(studio: Studio) => string} */
function flowerBed(studio) {
  const bloom = studio.motif(blossom(studio, GLASS.blush, 30));
  const sprig = studio.motif([-70, 0, 70].map((turn) => moved(pose(ORIGIN, turn), leaf(studio, GLASS.emerald, 0.6, 54, 11))));
  const spots = [[66, 812, 1.1], [134, 840, 0.9], [192, 850, 0.65]];
  return studio.mirrored(300, studio.contoured(spots.map(([x, y, size]) => place(sprig, [x, y], 24, size)), spots.map(([x, y, size]) => place(bloom, [x, y], x, size))));
}

/** @type {import('./frame.mjs').Design} */
export const peacock = {
  border: { ground: GLASS.sapphire, leaves: GLASS.amber, jewels: GLASS.teal },
  glaze: (studio) => [
    studio.mosaic(strata(740, 875, 8), { rows: 5, cuts: 4, glass: GLASS.sapphire, level: (_, v) => 0.25 + v * 0.3 }),
    train(studio),
    studio.contoured(coverts(studio)),
    studio.contoured(pane(GREAT_EYE, studio.fade(GLASS.amber, 0.55, 1))),
    studio.within(GREAT_EYE, studio.wheel(36, MOON, studio.soldered(wire('M0-100v-90'), 0.6))),
    halo(studio, GLASS.teal, 80, 102, 0.7),
    pearls(studio, GLASS.opal, 103),
    studio.contoured(bough(studio, 'M10 836C120 880 200 826 300 836C400 846 480 876 590 830', 20, 18)),
    flowerBed(studio),
    moved(pose([0, 12]), bird(studio)),
  ],
};
