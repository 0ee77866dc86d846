// What every window has: the arch, its border, the light behind it and the oculus for the moon.
import { d, el, polar, times } from '../svg.mjs';
import { HEIGHT, MOON, WIDTH, circle, pose } from './geometry.mjs';
import { jewel, leaf } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { Studio, leaded, moved, pane, place } from './studio.mjs';

/** @typedef {import('./palette.mjs').Glass} Glass */
/**
 * @typedef {object} Design
 * @property {{ ground: Glass, leaves: Glass, jewels: Glass }} border
 * @property {(studio: Studio) => import('./studio.mjs').Markup[]} glaze The picture, from back to front.
 */

const RADIUS = WIDTH / 2;
const BORDER = 30;
const OCULUS = 76;

/** @type {(inset: number) => string} */
const arch = (inset) => d`M${inset} ${HEIGHT - inset}V${RADIUS}a${RADIUS - inset} ${RADIUS - inset} 0 0 1 ${WIDTH - 2 * inset} 0V${HEIGHT - inset}z`;

/** @type {(studio: Studio, border: Design['border']) => string} A garland that climbs both jambs to the crown. */
function glassBorder(studio, { ground, leaves, jewels }) {
  const middle = 17;
  const sill = HEIGHT - middle;
  const sprig = studio.motif(leaf(studio, leaves, 0.62, 21, 5.5));
  const links = [0.3, 0.45, 0.38].map((level) =>
    studio.motif(
      pane('M-13 0v-57h27V0z', studio.glow(ground, level)),
      [0, 180].map((turn) => place(sprig, [0, turn ? -25 : -32], turn)),
      jewel(studio, GLASS.amber, 3, [0, -28]),
    ),
  );
  /** @type {[import('../svg.mjs').Point, number][]} */
  const joints = [];
  times(5, (index) => joints.push([[RADIUS - index * 56.6, sill], -90]));
  times(10, (index) => joints.push([[middle, sill - (index * (sill - RADIUS)) / 10], 0]));
  times(8, (index) => joints.push([polar([RADIUS, RADIUS], RADIUS - middle, (index - 8) * 11.25), (index + 0.5) * 11.25]));
  const stud = studio.motif(jewel(studio, jewels, 7));
  return leaded(
    0.9,
    studio.mirrored(RADIUS, joints.map(([at, turn], index) => place(links[index % 3], at, turn)), joints.map(([at]) => place(stud, at))),
  );
}

/** @type {(studio: Studio) => string} The wisps and seeds of hand-rolled glass, and the light that comes through it. */
function light(studio) {
  const night = studio.hour === 'night';
  const tile = 190;
  const wisps = times(26, (index) => {
    const fill = index % 2 ? studio.haze('#fff8e0', night ? 0.13 : 0.34) : studio.haze(night ? '#040418' : '#a8683c', night ? 0.24 : 0.1);
    const [rx, ry] = [Math.round(34 + studio.jitter(20)), Math.round(7 + studio.jitter(4))];
    return el('ellipse', { cx: Math.round(tile / 2 + studio.jitter(tile / 2 - rx)), cy: Math.round(ry + (index / 26) * (tile - 2 * ry)), rx, ry, fill });
  });
  const mottle = studio.define('pattern', { width: tile, height: tile, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(-32)' }, wisps);
  const falloff = night
    ? studio.gradient('radial', { r: 0.72 }, ['#050310', '#050310', '#050310'], [0, 0.03, 0.55])
    : studio.gradient('radial', { cy: 0.36, r: 0.75 }, ['#fffbe8', '#fff4d8', '#c07838'], [0.2, 0.02, 0.14]);
  return el('g', { stroke: 'none' }, pane(arch(BORDER), `url(#${mottle})`), pane(arch(BORDER), falloff));
}

/** @type {(studio: Studio) => string} */
function oculus(studio) {
  const sky = studio.gradient('radial', {}, [1, 0.8, 0.2].map((level) => studio.colour(GLASS.oculus, level)));
  return pane(circle(OCULUS + 2, MOON), sky) + studio.bar(circle(OCULUS + 3.5, MOON), 4.5);
}

/**
 * @param {Design} design
 * @param {import('./palette.mjs').Hour} hour
 * @returns {string[]} The children of the `<svg>`.
 */
export function assemble({ border, glaze }, hour) {
  const studio = new Studio(hour);
  const window = el(
    'g',
    { stroke: studio.metal.lead, 'stroke-width': 1.1, 'stroke-linejoin': 'round' },
    pane(arch(4), studio.colour(border.ground, 0.2)),
    studio.within(arch(BORDER), ...glaze(studio)),
    light(studio),
    glassBorder(studio, border),
    studio.bar(arch(3.5), 4.5),
    studio.bar(arch(BORDER), 3),
    moved(pose([RADIUS, 18]), studio.bar(circle(13), 2.5), jewel(studio, border.jewels, 11)),
    oculus(studio),
  );
  return [el('defs', {}, studio.definitions), window];
}
