// A twelvefold rose window over lancets of climbing roses.
import { d, times } from '../svg.mjs';
import { MOON, ORIGIN, almond, circle, curve, pose } from './geometry.mjs';
import { blossom, halo, jewel, leaf, pearls, stem, wreath } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */
/** @typedef {import('./palette.mjs').Glass} Glass */

/** Chartres blue by night, honey by day. */
const FIELD = { night: GLASS.sapphire.night, day: 'dba858 f0cc88 fbe9bc fffcec' };
const WALL = { night: '10061e 2e0e44 5e1c6c a03c88', day: '7c9a74 a4ba90 cfdab0 f2f2d4' };

/** @type {(studio: Studio, glass: Glass, level: number) => string} A pattern of diamond panes. */
function quarries(studio, glass, level) {
  const diamond = 'M0-17 12 0 0 17-12 0z';
  const corners = times(9, (index) => pane(diamond, studio.glow(glass, level - (index % 2) * 0.12), pose([(index % 3) * 24, Math.floor(index / 3) * 34])));
  const centres = [0.15, -0.1, 0, 0.2].map((shift, index) => pane(diamond, studio.glow(glass, level + shift), pose([12 + (index % 2) * 24, 17 + Math.floor(index / 2) * 34])));
  return `url(#${studio.define('pattern', { width: 48, height: 68, patternUnits: 'userSpaceOnUse', stroke: studio.metal.lead, 'stroke-width': 0.6 }, corners, centres)})`;
}

/** @type {(studio: Studio, ground: Glass, petals: Glass, radius: number) => string} */
const quatrefoil = (studio, ground, petals, radius) =>
  [
    pane(circle(radius), studio.glow(ground, 0.45)),
    studio.wheel(4, ORIGIN, pane(almond(radius, radius / 5), studio.glow(GLASS.emerald, 0.7)), 0.5),
    wreath(studio, 4, radius / 2, ORIGIN, pane(circle(radius * 0.37), studio.fade(petals, 1, 0.45))),
    jewel(studio, GLASS.amber, radius / 4),
    studio.bar(circle(radius), 2.2),
  ].join('');

/** @type {(studio: Studio) => string[]} */
function roseWheel(studio) {
  const petal = 'M-13-94L-36-146C-42-170-14-180 0-198C14-180 42-170 36-146L13-94z';
  const light = [
    pane(petal, studio.fade(FIELD, 1, 0.3)),
    wire('M-21-112 0-126 21-112M-33-140 0-150 33-140M-28-172 0-150 28-172'),
    [-24, 24].map((turn) => moved(pose([0, -112], turn), leaf(studio, GLASS.teal, 0.75, 40, 6))),
    pane(almond(48, 7), studio.fade(GLASS.amber, 0.5, 1), pose([0, -96])),
    moved(pose([0, -160]), blossom(studio, GLASS.blush, 21)),
    studio.bar(petal, 2.6),
  ].flat();
  const fan = [-62, 62, -31, 31, 0].map((turn, index) => pane(almond(34, 7), studio.fade(index < 2 ? GLASS.teal : GLASS.amber, 0.4, 1), pose([0, 4], turn)));
  return [
    pane(circle(236, MOON), studio.glow(GLASS.ruby, 0.6)),
    halo(studio, GLASS.ruby, 90, 178, 0.55),
    halo(studio, FIELD, 196, 236, 0.4),
    wreath(studio, 12, 202, MOON, fan.join('')),
    studio.wheel(12, MOON, light),
    wreath(studio, 12, 202, MOON, quatrefoil(studio, FIELD, GLASS.ruby, 28), 0.5),
    wreath(studio, 12, 201, MOON, jewel(studio, GLASS.ruby, 5)),
    studio.bar(circle(236, MOON), 4),
    halo(studio, GLASS.amber, 80, 97, 0.75),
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
    pane(opening, quarries(studio, ground, 0.42)),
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
  border: { ground: GLASS.ruby, leaves: GLASS.amber, jewels: GLASS.sapphire },
  glaze: (studio) => [
    pane('M0 0h600v900H0z', quarries(studio, WALL, 0.4)),
    studio.mirrored(
      300,
      moved(pose([85, 0]), lancet(studio, 508, FIELD, GLASS.blush)),
      moved(pose([192, 0]), lancet(studio, 540, GLASS.ruby, GLASS.ivory)),
      moved(pose([72, 444]), quatrefoil(studio, GLASS.ruby, GLASS.amber, 38)),
      moved(pose([143, 505]), quatrefoil(studio, FIELD, GLASS.blush, 27)),
      moved(pose([243, 535]), quatrefoil(studio, FIELD, GLASS.amber, 23)),
    ),
    moved(pose([300, 0]), lancet(studio, 516, FIELD, GLASS.ruby)),
    leaded(0.9, roseWheel(studio)),
  ],
};
