// A twelvefold rose window over lancets of climbing roses.
import { d, times } from '../svg.mjs';
import { MOON, ORIGIN, almond, circle, curve, pose } from './geometry.mjs';
import { blossom, halo, jewel, leaf, pearls, stem, wreath } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */
/** @typedef {import('./palette.mjs').Glass} Glass */

/** Chartres blue by night, honey by day. */
const FIELD = { night: GLASS.sapphire.night, day: 'd89838 f0c068 fbe2a4 fffae0' };
const WALL = { night: '05040e 100a26 241650 44287c', day: '46684c 628462 84a27c aec49c' };

/** @type {(studio: Studio, glass: Glass, level: number) => string} A pattern of diamond panes. */
function quarries(studio, glass, level) {
  const diamond = 'M0-17 12 0 0 17-12 0z';
  const corners = times(9, (index) => pane(diamond, studio.glow(glass, level - (index % 2) * 0.12), pose([(index % 3) * 24, Math.floor(index / 3) * 34])));
  const centres = [0.15, -0.1, 0, 0.2].map((shift, index) => pane(diamond, studio.glow(glass, level + shift), pose([12 + (index % 2) * 24, 17 + Math.floor(index / 2) * 34])));
  return `url(#${studio.define('pattern', { width: 48, height: 68, patternUnits: 'userSpaceOnUse', stroke: studio.metal.foil, 'stroke-width': 1 }, corners, centres)})`;
}

/** @type {(studio: Studio, ground: Glass, petals: Glass, radius: number) => string} */
const quatrefoil = (studio, ground, petals, radius) =>
  [
    pane(circle(radius), studio.glow(ground, 0.65)),
    studio.wheel(4, ORIGIN, wire(d`M0 0V${-radius}`, 1.5), 0.5),
    wreath(studio, 4, radius / 2, ORIGIN, studio.soldered(pane(circle(radius * 0.35), studio.fade(petals, 1.1, 0.55)), 0.7)),
    jewel(studio, ground, radius / 4),
    studio.bar(circle(radius), 2.2),
  ].join('');

/** @type {(studio: Studio) => string[]} */
function roseWheel(studio) {
  const petal = 'M-11-98L-32-150C-38-174-12-186 0-204C12-186 38-174 32-150L11-98z';
  const light = [
    studio.soldered([
      pane(petal, studio.fade(FIELD, 1.15, 0.4)),
      wire('M-19-118 0-132 19-118M-29-144 0-132 29-144M-28-175 0-164 28-175M0-132v-70'),
    ], 0.7),
    studio.contoured(pane(almond(44, 6), studio.fade(GLASS.amber, 1, 0.7), pose([0, -98])), moved(pose([0, -164]), blossom(studio, GLASS.blush, 20))),
    studio.bar(petal, 3),
  ];
  const trefoil = [-58, 58, 0].map((turn) => pane(almond(22, 5), studio.glow(GLASS.teal, 0.75), pose(ORIGIN, turn)));
  return [
    pane(circle(236, MOON), studio.colour(WALL, 0.2)),
    halo(studio, WALL, 172, 236, 0.75),
    halo(studio, GLASS.ruby, 90, 172, 0.48),
    wreath(studio, 12, 210, MOON, trefoil.join('')),
    studio.wheel(12, MOON, light),
    wreath(studio, 12, 203, MOON, quatrefoil(studio, GLASS.ruby, GLASS.amber, 27), 0.5),
    wreath(studio, 12, 210, MOON, jewel(studio, GLASS.ruby, 4)),
    studio.bar(circle(236, MOON), 5),
    halo(studio, GLASS.amber, 80, 97, 0.8),
    pearls(studio, GLASS.opal, 98),
  ];
}

/** @type {(studio: Studio, top: number, ground: Glass, flowers: Glass) => string} Centred on x = 0. */
function lancet(studio, top, ground, flowers) {
  const opening = d`M-49 872V${top + 78}C-49 ${top + 38} -18 ${top + 24} 0 ${top}C18 ${top + 24} 49 ${top + 38} 49 ${top + 78}V872z`;
  const crown = top + 76;
  const vine = d`M0 875C-46 810 44 790 14 ${(crown + 875) / 2}C-20 ${crown + 80} -6 ${crown + 50} 0 ${crown}`;
  const bloom = studio.motif(blossom(studio, flowers, 34));
  const foliage = [0.55, 0.75].map((level) => studio.motif(leaf(studio, GLASS.emerald, level, 40, 10)));
  return [
    pane(opening, quarries(studio, ground, 0.55)),
    studio.contoured(
      stem(studio, vine, 7, 4),
      times(8, (index) => place(foliage[index % 2], curve(vine)(0.03 + index * 0.115), (index % 2 ? 52 : -52) + studio.jitter(14), 0.95 + studio.jitter(0.12))),
      place(bloom, [0, crown]),
      place(bloom, curve(vine)(0.47), 30, 0.7),
      place(bloom, [-18, 826], 70, 0.52),
    ),
    jewel(studio, GLASS.amber, 6, [0, top + 27]),
    studio.bar(opening, 4),
  ].join('');
}

/** @type {import('./frame.mjs').Design} */
export const rose = {
  border: { ground: GLASS.ruby, leaves: GLASS.amber, jewels: GLASS.amber },
  glaze: (studio) => [
    pane('M0 0h600v900H0z', quarries(studio, WALL, 0.55)),
    studio.mirrored(
      300,
      moved(pose([85, 0]), lancet(studio, 508, FIELD, GLASS.blush)),
      moved(pose([192, 0]), lancet(studio, 540, GLASS.ruby, GLASS.ivory)),
      moved(pose([72, 444]), quatrefoil(studio, FIELD, GLASS.ruby, 36)),
      moved(pose([143, 505]), quatrefoil(studio, FIELD, GLASS.ruby, 26)),
      moved(pose([243, 535]), quatrefoil(studio, FIELD, GLASS.ruby, 21)),
    ),
    moved(pose([300, 0]), lancet(studio, 516, FIELD, GLASS.ruby)),
    leaded(0.9, roseWheel(studio)),
  ],
};
