// Pieces that several windows share.
import { el, polar, times } from '../svg.mjs';
import { MOON, ORIGIN, almond, annulus, circle, curve, heading, mix, patch, pose, ribbon, swell } from './geometry.mjs';
import { GLASS } from './palette.mjs';
import { leaded, pane, place } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */
/** @typedef {import('./palette.mjs').Glass} Glass */
/** @typedef {import('../svg.mjs').Point} Point */

/** @type {(studio: Studio, glass: Glass, radius: number, at?: Point) => string} A cabochon. */
export function jewel(studio, glass, radius, [cx, cy] = ORIGIN) {
  const fill = studio.gradient('radial', { fx: 0.35, fy: 0.3 }, [1, 0.65, 0.3].map((level) => studio.colour(glass, level)));
  return el('circle', { cx: Math.round(cx) || undefined, cy: Math.round(cy) || undefined, r: radius, fill });
}

/** @type {(studio: Studio, glass: Glass, level: number, length: number, half: number) => string} Two panes, one in shade. */
export function leaf(studio, glass, level, length, half) {
  const blade = almond(length, half);
  const shadedSide = `${blade.slice(0, blade.lastIndexOf('C'))}z`;
  return pane(blade, studio.glow(glass, level + 0.1)) + pane(shadedSide, studio.glow(glass, level - 0.1));
}

/** @type {(studio: Studio, path: string, foot: number, tip: number, glass?: Glass) => string} A strip of glass that tapers. */
export const stem = (studio, path, foot, tip, glass = GLASS.emerald) =>
  pane(patch(ribbon(curve(path), (t) => mix(foot, tip, t))), studio.streak(glass, 0.6));

/** @type {(studio: Studio, path: string, width: number, glass: Glass, level: number) => string} A long leaf, folded on its rib. */
export function blade(studio, path, width, glass, level) {
  const strip = ribbon(curve(path), (t) => width * swell(mix(0.15, 1, t)));
  return pane(patch(strip), studio.streak(glass, level + 0.15)) + pane(patch((u, v) => strip(u, v / 2)), studio.streak(glass, level - 0.1));
}

/** @type {(studio: Studio, path: string, foot: number, tip: number, rows?: number) => string} */
export const bough = (studio, path, foot, tip, rows = 2) =>
  studio.mosaic(ribbon(curve(path), (t) => mix(foot, tip, t ** 0.7)), { rows, cuts: 4, glass: GLASS.bark, level: (_, v) => 0.45 + v * 0.5, slant: 0.06, gauge: 0.65 });

/** @type {(id: string, path: string, scale?: number) => string} Sets a motif on the end of a stem, growing the same way. */
export const atTip = (id, path, scale = 1) => place(id, curve(path)(1), heading(curve(path), 1), scale);

/** @type {(studio: Studio, count: number, radius: number, centre: Point, children: string, offset?: number) => string} Copies that stand on a circle. */
export const wreath = (studio, count, radius, centre, children, offset) =>
  studio.wheel(count, centre, el('g', { transform: pose([0, -radius]) }, children), offset);

/** @type {(studio: Studio, glass: Glass, inner: number, outer: number, level: number) => string} A ring of tesserae round the moon. */
export function halo(studio, glass, inner, outer, level) {
  const tesserae = [0, 0.16, -0.12].map((shift, index) =>
    pane(patch(annulus(ORIGIN, inner, outer), [[index / 36, 0], [(index + 1) / 36, 0], [(index + 1) / 36, 1], [index / 36, 1]]), studio.glow(glass, level + shift)),
  );
  return studio.wheel(12, MOON, studio.soldered(tesserae, 0.6));
}

/** @type {(studio: Studio, glass: Glass, radius: number) => string} A string of pearls round the moon. */
export const pearls = (studio, glass, radius) =>
  studio.bar(circle(radius, MOON), 1.2) +
  leaded(0.8, studio.wheel(12, MOON, times(3, (index) => jewel(studio, glass, index ? 3 : 5, polar(ORIGIN, radius, index * 10)))));

/** @type {(studio: Studio) => string} Returns an id for `place`. */
export const star = (studio) =>
  studio.motif(
    el('circle', { r: 22, fill: studio.haze('#fff0c0', 0.55), stroke: 'none' }),
    leaded(0.7, pane('M0-14 2.5-4 6.5-6.5 4-2.5 14 0 4 2.5 6.5 6.5 2.5 4 0 14-2.5 4-6.5 6.5-4 2.5-14 0-4-2.5-6.5-6.5-2.5-4z', studio.glow(GLASS.amber, 1))),
  );

/**
 * A round flower of overlapping petals, each whorl smaller and deeper than the last.
 * @type {(studio: Studio, glass: Glass, radius: number) => string}
 */
export function blossom(studio, glass, radius) {
  const whorls = [1, 0.76, 0.54, 0.34].map((size, index) => {
    const petal = pane('M0 0C-22-6-31-24-18-34C-12-41-4-39 0-40C10-42 22-37 24-26C25-14 12-4 0 0z', studio.fade(glass, 0.1, 1.05 - index * 0.06));
    return el('g', { transform: pose(ORIGIN, index * 41, (size * radius) / 40), 'stroke-width': 36 / (size * radius) }, studio.wheel(index < 2 ? 5 : 3, ORIGIN, petal));
  });
  return whorls.join('') + jewel(studio, GLASS.amber, radius / 10);
}
