// What every window has: the arch, its border, the light behind it and the oculus for the moon.
import { d, el, polar, times } from '../svg.mjs';
import { HEIGHT, MOON, WIDTH, almond, between, circle, pose } from './geometry.mjs';
import { jewel } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { Studio, leaded, moved, pane, place, wire } from './studio.mjs';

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
  const sprig = studio.motif(pane(almond(17, 3.6), studio.glow(leaves, 0.6)));
  // The thickest glass would look heavy on parchment.
  const lift = studio.hour === 'day' ? 0.16 : 0;
  const links = [0.08, 0.24, 0.14].map((level) =>
    studio.motif(
      pane('M-13 0v-57h27V0z', studio.glow(ground, level + lift)),
      wire('M0 0C-13-14-8-22 0-28S13-42 0-57', 1.3),
      place(sprig, [-7, -13], 62),
      place(sprig, [7, -36], -48),
    ),
  );
  const joints = [
    ...times(5, (index) => ({ at: between([RADIUS, sill], [middle, sill], index / 5), turn: -90 })),
    ...times(10, (index) => ({ at: between([middle, sill], [middle, RADIUS], index / 10), turn: 0 })),
    ...times(8, (index) => ({ at: polar([RADIUS, RADIUS], RADIUS - middle, (index - 8) * 11.25), turn: (index + 0.5) * 11.25 })),
  ];
  const cornerstone = pane(d`M4 ${HEIGHT - 4}v-26h26v26z`, studio.glow(ground, 0.4)) + jewel(studio, jewels, 8, [middle, sill]);
  const stud = studio.motif(jewel(studio, jewels, 4.5));
  return leaded(
    0.9,
    studio.mirrored(RADIUS, joints.map(({ at, turn }, index) => place(links[index % 3], at, turn)), joints.map(({ at }) => place(stud, at)), cornerstone),
  );
}

/** @type {(studio: Studio) => string} The wisps and seeds of hand-rolled glass, and the light that comes through it. */
function light(studio) {
  const night = studio.hour === 'night';
  const tile = 190;
  const wisps = times(26, (index) => {
    const fill = index % 2 ? studio.haze('#fff8e0', night ? 0.07 : 0.16) : studio.haze('#70301c', 0.07);
    const [rx, ry] = [Math.round(34 + studio.jitter(20)), Math.round(7 + studio.jitter(4))];
    return el('ellipse', { cx: Math.round(tile / 2 + studio.jitter(tile / 2 - rx)), cy: Math.round(ry + (index / 26) * (tile - 2 * ry)), rx, ry, fill });
  });
  const mottle = studio.define('pattern', { width: tile, height: tile, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(-32)' }, wisps);
  const falloff = night
    ? studio.gradient('radial', { r: 0.72 }, ['#ffe0a0', '#301040', '#140428'], [0.05, 0, 0.3])
    : studio.gradient('radial', { cy: 0.36, r: 0.75 }, ['#fffbe8', '#fff4d8', '#c07838'], [0.1, 0, 0.12]);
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
    moved(pose([RADIUS, 18]), studio.bar(circle(11), 2.5), jewel(studio, border.jewels, 9)),
    oculus(studio),
  );
  return [el('defs', {}, studio.definitions), window];
}
