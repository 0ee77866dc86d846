// Placing, repeating and painting: what every ornament here is assembled with.
import { d, el, polar, round, times } from '../svg.mjs';
import { poseAt } from './curves.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('../svg.mjs').Attributes} Attributes */
/** @typedef {(string | string[])[]} Children */

/** @type {Point} */
export const ORIGIN = [0, 0];

/** @type {(data: string, attributes?: Attributes) => string} */
export const path = (data, attributes) => el('path', { d: data, ...attributes });

/** @type {(centre: Point, r: number, attributes?: Attributes) => string} */
export const disc = ([x, y], r, attributes) => el('circle', { cx: x ? round(x) : undefined, cy: y ? round(y) : undefined, r, ...attributes });

/** @type {(stroke: string, width: number) => Attributes} */
export const outline = (stroke, width) => ({ stroke, 'stroke-width': width });

/** @type {(stroke: string, width: number) => Attributes} */
export const pen = (stroke, width) => ({ fill: 'none', ...outline(stroke, width) });

/** @type {(id: string, attributes?: Attributes) => string} */
export const use = (id, attributes) => el('use', { href: `#${id}`, ...attributes });

/** @type {(at: Point, scale?: number, turn?: number) => Attributes} */
export const placed = (at, scale = 1, turn = 0) => ({
  transform: d`translate(${at})${turn ? d`rotate(${turn})` : ''}${scale === 1 ? '' : `scale(${Number(scale.toFixed(3))})`}`,
});

/**
 * The children and their reflection in the vertical line at `axis`.
 * @type {(id: string, axis: number, ...children: Children) => string}
 */
export const mirrored = (id, axis, ...children) => el('g', { id }, ...children) + use(id, { transform: `matrix(-1 0 0 1 ${axis * 2} 0)` });

/**
 * The children, `count` times round the origin.
 * @type {(id: string, count: number, ...children: Children) => string}
 */
export const wheel = (id, count, ...children) =>
  el('g', { id }, ...children) + times(count - 1, (index) => use(id, { transform: d`rotate(${((index + 1) * 360) / count})` })).join('');

/**
 * An arc about the origin, `reach` degrees to either side of straight up; 180 closes it.
 * @type {(radius: number, reach: number, attributes: Attributes) => string}
 */
export const arc = (radius, reach, attributes) =>
  reach === 180
    ? disc(ORIGIN, radius, attributes)
    : path(d`M${polar(ORIGIN, radius, -reach)}A${radius} ${radius} 0 ${reach > 90 ? 1 : 0} 1 ${polar(ORIGIN, radius, reach)}`, attributes);

/**
 * Beads, ticks or tiles as the dashes of one arc, which costs a few bytes however many there are.
 * @param {{ radius: number, count: number, colour: string, width: number, length?: number, reach?: number }} row
 *   Without a `length` the dashes are round beads.
 * @returns {string}
 */
export function studs({ radius, count, colour, width, length = 0, reach = 180 }) {
  const pitch = (Math.PI * radius * reach) / 90 / count;
  return arc(radius, reach, {
    ...pen(colour, width),
    'stroke-dasharray': `${length} ${(pitch - length).toFixed(3)}`,
    'stroke-dashoffset': reach === 180 ? length / 2 : (length - pitch) / 2,
    'stroke-linecap': length ? undefined : 'round',
  });
}

/**
 * Copies of `#id` that grow from a line.
 * @param {string} id
 * @param {import('./curves.mjs').Spine} line
 * @param {[fraction: number, lean: number, scale: number][]} shoots
 * @returns {string[]}
 */
export const sprout = (id, line, shoots) =>
  shoots.map(([fraction, lean, scale]) => {
    const { at, heading } = poseAt(line, fraction);
    // Leaves are drawn bending right, so those on the left are reflected.
    return use(id, { transform: `${placed(at, scale, heading + lean).transform}${lean < 0 ? 'scale(-1 1)' : ''}` });
  });

/**
 * @param {'linear' | 'radial'} kind
 * @param {Attributes} attributes
 * @param {...[offset: number, colour: string, opacity?: number]} stops
 * @returns {string}
 */
export const gradient = (kind, attributes, ...stops) =>
  el(`${kind}Gradient`, attributes, stops.map(([offset, colour, opacity]) => el('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity })));

/**
 * Turns a drawing in greys into black ink, white the most opaque, so that black lines cut real gaps.
 * @type {(size: Point, ...children: Children) => string}
 */
export const stencil = ([width, height], ...children) =>
  el('mask', { id: 'stencil' }, el('g', { fill: '#fff' }, ...children)) + el('rect', { width, height, mask: 'url(#stencil)' });

/** @type {(at: Point, radius: number, attributes?: Attributes) => string} */
export function star([x, y], radius, attributes) {
  const rays = times(4, (index) => d`Q${polar([x, y], radius * 0.14, index * 90 + 45)} ${polar([x, y], radius, index * 90 + 90)}`);
  return path(d`M${x} ${y - radius}${rays.join('')}`, attributes);
}

/**
 * A crescent about the origin, horns up.
 * @type {(radius: number, attributes?: Attributes) => string}
 */
export function crescent(radius, attributes) {
  const [left, right] = [-38, 38].map((degrees) => polar(ORIGIN, radius, degrees));
  return path(d`M${right}A${radius} ${radius} 0 1 1 ${left}A${radius * 0.8} ${radius * 0.8} 0 1 0 ${right}Z`, attributes);
}
