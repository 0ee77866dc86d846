// A lotus open on a still pond, under a halo of its own petals.
import { d, el, polar, times } from '../svg.mjs';
import { MOON, ORIGIN, circle, pose, strata } from './geometry.mjs';
import { atTip, halo, jewel, pearls, stem, wreath } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, moved, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */
/** @typedef {import('./palette.mjs').Glass} Glass */

const SKY = { night: '06082c 0c1c64 124890 1488a0 88dcc0', day: 'e0a078 f2c084 fad898 fde8b8 fff6dc' };
const HORIZON = 590;

/** @type {(studio: Studio, glass: Glass, foot: number, head: number) => string} A hundred units long, with an ogee tip. */
const petal = (studio, glass, foot, head) =>
  studio.motif(
    pane('M0 0C-30-14-36-54-18-78C-12-87-4-92 0-100C4-92 12-87 18-78C36-54 30-14 0 0z', studio.fade(glass, foot, head)),
    el('g', { opacity: 0.55 }, wire('M0 0C-17-30-16-66 0-100C16-66 17-30 0 0', 0.5)),
  );

/** @type {(studio: Studio) => string} */
function flower(studio) {
  const [deep, pale] = [petal(studio, GLASS.blush, 0.95, 0.3), petal(studio, GLASS.blush, 1.2, 0.5)];
  /** @type {(id: string, ...petals: [number, number][]) => string} Each petal is a lean and a size. */
  const whorl = (id, ...petals) => studio.mirrored(0, petals.map(([turn, size]) => place(id, ORIGIN, turn, [Math.min(size, 1.15), size])));
  const stamens = times(11, (index) => jewel(studio, GLASS.amber, 4, polar([0, -40], 62, (index - 5) * 7.5)));
  return studio.motif(
    studio.contoured(
      whorl(deep, [104, 1.3], [62, 1.55], [32, 1.62], [0, 1.75]),
      whorl(pale, [84, 1.55], [46, 1.42], [15, 1.45]),
      pane('M-36-88Q0-112 36-88L0-10z', studio.glow(GLASS.amber, 0.85)),
      stamens,
      whorl(pale, [66, 1.2], [33, 1.08]),
      place(pale, [0, 4], 0, [1.25, 0.92]),
    ),
  );
}

/** @type {(studio: Studio, glass: Glass) => string} A round leaf with a waved rim, seen from above. */
function pad(studio, glass) {
  const sectors = 14;
  /** @type {(step: number, bulge?: number) => import('../svg.mjs').Point} */
  const rim = (step, bulge = 0) => polar(ORIGIN, 76 + bulge + 5 * Math.sin((step / sectors) * Math.PI * 6), (step * 360) / sectors);
  const panes = times(sectors, (step) =>
    pane(d`M0-8Q${rim(step - 0.4, -40)} ${rim(step)}Q${rim(step + 0.5, 9)} ${rim(step + 1)}Q${rim(step + 0.6, -40)} 0-8z`, studio.glow(glass, 0.6 + 0.2 * Math.cos(step / 2.2) + studio.jitter(0.1))),
  );
  return studio.motif(studio.contoured(panes), jewel(studio, GLASS.amber, 5, [0, -8]));
}

/** @type {import('./frame.mjs').Design} */
export const lotus = {
  border: { ground: GLASS.emerald, leaves: GLASS.blush, jewels: GLASS.amber },
  glaze(studio) {
    const bloom = flower(studio);
    const [green, blue] = [pad(studio, GLASS.emerald), pad(studio, GLASS.teal)];
    const bud = studio.motif([-15, 15, 0].map((turn) => place(petal(studio, GLASS.blush, 1, turn ? 0.3 : 0.5), ORIGIN, turn, [0.6, 0.72])));
    const rosette = [-68, 68, -34, 34, 0].map((turn) => place(petal(studio, GLASS.blush, 1.2, 0.5), ORIGIN, turn, [0.28, 0.4 - Math.abs(turn) / 700]));
    const buds = ['M80 820C30 600 120 440 84 300', 'M530 830C570 600 490 420 522 330'];
    const sideBlooms = ['M120 820C170 640 90 570 122 474', 'M486 830C440 660 500 600 478 520'];
    const pads = [[90, 690, 0.95], [520, 700, 1], [300, 770, 1.9], [84, 820, 1.3], [510, 838, 1.35]];
    return [
      studio.mosaic(strata(20, HORIZON, 13), { rows: 16, cuts: 3, glass: SKY, level: (_, v) => 0.1 + v * 0.85 }),
      studio.mosaic(strata(HORIZON, 875, 8), { rows: 13, cuts: 4, glass: GLASS.sapphire, level: (u, v) => 0.9 - Math.abs(u - 0.5) - v * 0.35, slant: 0.35 }),
      halo(studio, GLASS.teal, 96, 146, 0.3),
      leaded(2.6, wreath(studio, 12, 102, MOON, rosette.join(''))),
      halo(studio, GLASS.amber, 146, 156, 0.75),
      halo(studio, GLASS.amber, 80, 96, 0.8),
      pearls(studio, GLASS.opal, 157),
      studio.contoured(buds.map((path) => stem(studio, path, 9, 6) + atTip(bud, path)), sideBlooms.map((path) => stem(studio, path, 9, 7))),
      sideBlooms.map((path) => atTip(bloom, path, 0.52)),
      place(green, [66, 570], 24, [0.95, 0.58]),
      place(green, [548, 596], -26, [0.85, 0.5]),
      pads.map(([x, y, size], index) => place(index < 2 ? blue : green, [x, y], studio.jitter(6), [size, size * 0.42])),
      moved(pose([300, 640]), el('path', { d: circle(210), fill: studio.haze('#ffd8c0', 0.5), stroke: 'none' })),
      place(bloom, [300, 738], 0, 1.2),
    ];
  },
};
