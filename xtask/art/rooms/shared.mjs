// What the rooms share. Masks are drawn in greys: white is ink, and black hides what lies behind.
import { spine, taper } from '../ornaments/curves.mjs';
import { cupRose, LEAF_HALVES } from '../ornaments/flora.mjs';
import { mirrored, outline, path, pen, placed, stencil } from '../ornaments/kit.mjs';
import { d, el, polar, save, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('../svg.mjs').Attributes} Attributes */

/** @type {(name: string, size: Point, ...children: (string | string[])[]) => void} */
export const saveMask = (name, size, ...children) => save(`art/rooms/${name}.svg`, size, stencil(size, ...children));

/** @type {(data: string, width: number, opacity?: number) => string} */
export const line = (data, width, opacity) => path(data, { ...pen('#fff', width), 'stroke-linecap': 'round', opacity });

/** @type {(width: number, fill?: string) => Attributes} */
export const panel = (width, fill = '#000') => ({ fill, ...outline('#fff', width), 'stroke-linejoin': 'round' });

/** @type {(data: string, width: number, pitch: number) => string} */
export const pearls = (data, width, pitch) => path(data, { ...pen('#fff', width), 'stroke-linecap': 'round', 'stroke-dasharray': `0 ${pitch}` });

/** @type {(at: Point, radius: number) => string} */
export const rose = (at, radius) => el('g', placed(at, radius / 36), cupRose({ deep: '#888', mid: '#c4c4c4', light: '#fff', lead: '#000' }, 32 / radius));

export const LEAF = el('g', { id: 'leaf' }, LEAF_HALVES.map((half, side) => path(half, { fill: side ? '#999' : '#fff' })));

/** Stands on the origin, 26 tall. */
export const ROSEBUD = el(
  'g',
  { id: 'bud' },
  el(
    'g',
    { ...outline('#000', 1.1), 'stroke-linejoin': 'round' },
    path('M-5-22C-5-24.6-3-26.2-1-26.6Q1.4-26.4 3.2-25.6Q4.8-24.4 5-22L3-14H-3Z'),
    path('M3.4-25.6C0-24.8-2-23.6-2.6-21.6', { fill: 'none', 'stroke-width': 0.9, 'stroke-linecap': 'round' }),
    path('M7.6-23C5.6-18.6 9-14.6 7.8-9.4C7-5.4 3-3 0-3L-4-13C-2-18 2-22 7.6-23Z'),
    path('M-7.8-23C-1-21.4 5.6-14 3.6-4.4C-3-1-8.2-6-8.1-12C-8-16.4-6-19-7.8-23Z'),
  ),
  mirrored('sepal', 0, path('M0-4.4C3-4.6 7-4.8 9.4-10.6C10-5 6.6-2.4 2.6-2Z', { ...outline('#000', 1.8), 'paint-order': 'stroke' })),
  mirrored('hip', 0, path('M-.2 1.4C1.6 1.4 2.4 0 2.6-1.2C5-1.6 7.4 1.6 11 .6C8 0 7.6-3.4 3.4-3.8L-.2-3.9Z')),
);

/**
 * A tapered stem with a core, so that its tip is stout enough to carry a flower.
 * @type {(stem: import('../ornaments/curves.mjs').Spine, width: number) => string}
 */
export const stalk = (stem, width) => el('g', outline('#fff', 0.5), taper(stem, width - 0.5));

/**
 * A pen stroke whose width is set along its way, for shapes that swell more than once.
 * @param {string} data One `M`, then absolute `C` and `S` segments.
 * @param {[fraction: number, width: number][]} widths From 0 to 1.
 * @param {number} [knots]
 * @returns {string}
 */
export function nib(data, widths, knots = 120) {
  const poses = spine(data);
  /** @param {number} side */
  const edge = (side) =>
    times(knots + 1, (knot) => {
      const index = Math.round((knot / knots) * (poses.length - 1));
      const t = index / (poses.length - 1);
      const next = Math.max(1, widths.findIndex(([fraction]) => fraction >= t));
      const [[start, from], [end, to]] = widths.slice(next - 1);
      const eased = (1 - Math.cos((Math.PI * (t - start)) / (end - start))) / 2;
      const [x, y] = polar(poses[index].at, (from + (to - from) * eased) / 2, poses[index].heading + side);
      // In twentieths, because tenths would make so short a step wobble.
      return d`${Math.round(x * 20)} ${Math.round(y * 20)}`;
    });
  return path(`M${[...edge(90), ...edge(-90).toReversed()].join(' ')}Z`, { transform: 'scale(.05)' });
}
