// The place that every season dresses: a house on a lake, seen from under a tree.
import { d } from '../../svg.mjs';
import { fox } from '../creatures.mjs';
import { arch, curve, dice, points, ribbon, spread } from '../curves.mjs';
import { cloud, fir, forest, hill, mist, mountains, ripples, roundTree, stars } from '../land.mjs';
import {
  GOLD,
  IVORY,
  LAMPLIGHT,
  contour,
  disc,
  downwards,
  glow,
  gradient,
  group,
  line,
  mix,
  motif,
  place,
  reflected,
  scatter,
  shape,
  wash,
} from '../paint.mjs';
import { hosta } from '../plants.mjs';
import { MOON, tree } from './tree.mjs';

/** @typedef {import('../paint.mjs').Markup} Markup */
/**
 * @typedef {object} Palette
 * @property {[string, string, string, string]} sky From the zenith to the horizon.
 * @property {string} cloud
 * @property {string} rock
 * @property {string} woods
 * @property {[string, string]} ground Lit and shaded.
 * @property {string} bark
 * @property {[string, string, string]} leaves Shadow, middle and light.
 */
/** @typedef {Palette & { night: boolean, lit: (colour: string) => string }} Light */
/**
 * @typedef {object} Season
 * @property {Palette} day
 * @property {Palette} night
 * @property {boolean} [snowy]
 * @property {(light: Light) => import('./tree.mjs').Foliage} foliage
 * @property {(light: Light) => Markup[]} distance What flies or floats behind the near bank.
 * @property {(light: Light) => Markup[]} foreground
 */

const WATERLINE = 606;
const NEAR_BANK = points('-5,808 60,814 150,848 280,868 405,838');

/** @type {(light: Light) => Markup[]} */
function sky({ sky: [zenith, high, low, horizon], cloud: vapour, night }) {
  const clearOfMoon = scatter(dice(5), 110, [10, 20, 395, 336]).filter(([x, y]) => Math.hypot(x - MOON[0], y - MOON[1]) > 72);
  return [
    wash(
      [0, 0, 400, WATERLINE + 1],
      gradient([
        [0.15, zenith],
        [0.46, high],
        [0.68, low],
        [0.84, horizon],
      ]),
    ),
    night ? glow(MOON, [170, 170], low, 0.5) : [],
    night ? stars(clearOfMoon) : [],
    place(cloud(vapour), [330, 372], { size: 1.05, opacity: night ? 0.75 : 0.95 }),
    place(cloud(vapour), [96, 452], { size: 0.7, flip: true, opacity: 0.8 }),
  ];
}

/** @type {(light: Light, snowy: boolean) => Markup[]} */
function farShore({ sky: [, , low, horizon], rock, woods, cloud: vapour, night, leaves, bark, ground, lit }, snowy) {
  const haze = mix(horizon, rock, 0.2);
  const ridge = points('-5,532 50,528 110,552 170,574 240,592');
  const shore = points('-5,596 60,598 116,602 146,606');
  return [
    mountains('-5,512 40,486 78,500 128,474 172,440 206,468 240,486 282,466 330,498 368,484 405,500', WATERLINE, {
      rock,
      mist: haze,
      light: mix(vapour, IVORY, night && !snowy ? 0.15 : 0.7),
    }),
    mist([0, 490, 400, 566], horizon, 0.55),
    hill(points('110,580 190,556 260,530 330,520 405,506'), WATERLINE, downwards(mix(rock, woods, 0.35), haze)),
    forest(ridge, 15, 0.34, mix(woods, low, 0.42)),
    shape(d`${curve(ridge)}V${WATERLINE}H-5z`, downwards(mix(woods, low, 0.42), haze)),
    mist([0, 560, 400, 612], horizon, 0.55),
    forest(shore.slice(0, 3), 7, 0.5, mix(woods, low, 0.2)),
    hill(shore, WATERLINE, downwards(mix(woods, low, 0.2), mix(ground[0], low, 0.3))),
    snowy
      ? []
      : points('22,604 78,606 108,606').map((at, index) =>
          place(roundTree(leaves.map(lit), bark), at, { size: 0.6 - index * 0.12, opacity: 0.9 }),
        ),
  ];
}

/** @type {(light: Light, snowy: boolean) => string} */
function house({ lit, night, cloud: vapour }, snowy) {
  const timber = lit('#54342c');
  const roof = snowy ? downwards(lit('#ffffff'), lit('#d5dcee')) : downwards(lit('#b05a4c'), lit('#743440'));
  const windows = [arch(-12, -17, 6, -6), arch(14, -14, 3.2, -7), arch(26, -14, 3.2, -7)];
  return motif(
    shape(ribbon(points('22,-56 18,-66 26,-76 20,-88 2,-95 -8,-106 0,-116'), 5), mix(vapour, IVORY, 0.6), { opacity: 0.6 }),
    shape('M18-38v-15h-1v-2h9v2h-1v15z', lit('#8c5a4c')),
    shape('M0 0v-26h35V0z', lit(night ? '#70606c' : '#cbb094')),
    shape('M-28 0v-26l16-24 16 24V0z', lit(night ? '#a89490' : '#fbeed4')),
    shape('M-8-45H29Q32-30 41-21H6z', roof, contour(GOLD, 0.6)),
    snowy ? [] : line('M0-39h30M3-33h30M6-27h30', timber, 0.5, 0.6),
    line('M-22-22C-14-26-10-26-2-22M-27 0v-24M3 0v-22M34 0v-20', timber, 1),
    shape('M-12-56C-17-42-24-29-35-22l3 3C-22-25-16-36-12-45-8-36-2-25 8-19l3-3C0-29-7-42-12-56', roof, contour(GOLD, 0.6)),
    glow([-12, -13], [30, 26], '#ffb548', night ? 0.9 : 0.3),
    group(
      contour(timber, 0.9),
      shape(
        windows.map((opening) => `${opening}z`),
        downwards('#fff0b8', '#ffb548'),
      ),
      disc([-12, -32], 2.8, LAMPLIGHT),
    ),
    line('M-12-23v17M-18-15h12M-20-5h16M-28 0h63', timber, 0.9),
  );
}

/** @type {(light: Light, snowy: boolean) => Markup[]} */
function headland(light, snowy) {
  const { leaves, bark, woods, ground, lit } = light;
  const snowyFir = motif(
    place(fir(), [0, 0], { fill: woods }),
    shape('M0-40l-3 10 3-2 3 2zM0-28l-6 7 5-2 7 2zM0-20l-9 7 8-2 10 2zM0-12l-11 7 10-2 12 2z', leaves[2]),
  );
  const grove = snowy ? snowyFir : roundTree(leaves.map(lit), bark);
  return [
    group(
      { fill: woods },
      place(fir(), [306, 596], { size: 2.1 }),
      place(fir(), [326, 596], { size: 1.7 }),
      place(fir(), [392, 590], { size: 2 }),
    ),
    place(grove, [356, 598], { size: snowy ? 2 : 1.3 }),
    place(grove, [212, 602], { size: snowy ? 1.2 : 0.75, flip: true }),
    hill(points('176,606 215,598 270,594 340,593 405,588'), WATERLINE, downwards(...ground)),
    place(house(light, snowy), [262, 597], { size: 1.12 }),
    points('228,601 282,602 298,602').map((at) => place(grove, at, { size: 0.24 })),
    place(grove, [394, 604], { size: 0.8, flip: true }),
    place(grove, [320, 603], { size: 0.5 }),
    line('M150 601h42M154 598v8M166 598v8M178 598v8', lit('#54342c'), 1.5),
  ];
}

/** @type {(light: Light, snowy: boolean) => Markup[]} */
function lake(light, snowy) {
  const {
    sky: [zenith, high, low, horizon],
    night,
    rock,
  } = light;
  return [
    wash(
      [0, WATERLINE, 400, 900],
      night
        ? downwards(mix(horizon, low, 0.45), mix(low, high, 0.3), high, zenith)
        : downwards(mix(horizon, low, 0.5), mix(low, high, 0.65), mix(high, zenith, 0.6), zenith),
    ),
    shape('M0 606H400V660L330 670 282 690 240 678 172 716 128 688 78 668 40 678 0 660z', rock, { opacity: 0.16 }),
    reflected(WATERLINE, snowy ? 0.3 : 0.45, ...headland(light, snowy)),
    ripples([0, 610, 400, 740], { count: 44, length: 80, colour: mix(low, horizon, 0.45), opacity: 0.75 }),
    glow([200, 735], [90, 90], horizon, 0.4),
    ripples([150, 650, 250, 810], { count: 34, length: 44, colour: IVORY, opacity: 0.55 }),
    ripples([234, 612, 264, 690], { count: 20, length: 22, colour: LAMPLIGHT, opacity: night ? 0.95 : 0.5 }),
    line('M0 606.5h400', IVORY, 0.6, 0.5),
  ];
}

/**
 * Broad leaves along the near bank, which hide the foot of the tree and weigh the picture down.
 * @type {(light: Light) => string[]}
 */
function undergrowth({ ground: [sunny, shaded], leaves, woods }) {
  const tip = mix(sunny, leaves[1], 0.15);
  return [
    ...points('18,838 78,850 372,868').map((at) => place(hosta(tip, shaded), at, { size: 0.85 })),
    ...points('30,906 128,912 250,922').map((at, index) =>
      place(hosta(mix(tip, woods, 0.45), shaded), at, { size: 1.25 - index * 0.18, flip: index === 1 }),
    ),
  ];
}

/**
 * @param {Season} season
 * @param {'day' | 'night'} hour
 * @returns {Markup[]}
 */
export function paintSeason(season, hour) {
  const night = hour === 'night';
  const palette = season[hour];
  const snowy = season.snowy ?? false;
  /** @type {Light} */
  const light = { ...palette, night, lit: (colour) => (night ? mix(colour, palette.sky[1], 0.27) : colour) };
  const [sunny, shaded] = palette.ground;
  return [
    ...sky(light),
    ...farShore(light, snowy),
    ...lake(light, snowy),
    ...season.distance(light),
    hill(points('-5,752 70,764 150,790 230,802 320,836 405,848'), 900, downwards(sunny, shaded)),
    line(
      spread(3, (t) => curve(points('60,785 150,806 230,820 330,856').map(([x, y]) => [x - t * 40, y + t * 22]))),
      GOLD,
      0.6,
      0.3,
    ),
    ...tree(light, season.foliage(light), snowy),
    glow([178, 805], [52, 9], shaded),
    // The fox keeps more of its colour than the dusk allows, or it would be lost at phone size.
    place(
      fox((colour) => mix(colour, light.lit(colour), 0.6)),
      [184, 803],
      { size: 1.05 },
    ),
    hill(NEAR_BANK, 900, downwards(mix(sunny, shaded, snowy ? 0.1 : 0.6), shaded)),
    snowy ? [] : undergrowth(light),
    ...season.foreground(light),
  ];
}
