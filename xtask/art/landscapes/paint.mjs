// Colour, gradients and reusable motifs. Definitions gather here until `publish` writes them with their picture.
import { d, el, save, times } from '../svg.mjs';
import { lerp, whole } from './curves.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('../svg.mjs').Attributes} Attributes */
/** @typedef {string | string[]} Markup */
/** @typedef {[offset: number, colour: string, opacity?: number]} Stop */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Area */
/** @typedef {{ size?: number, turn?: number, flip?: boolean } & Record<string, string | number | boolean | undefined>} Pose */

export const GOLD = '#d9b673';
export const IVORY = '#f7ecd2';
export const LAMPLIGHT = '#ffcf7d';

/** @type {Map<string, { id: string, markup: string }>} */
const definitions = new Map();

/**
 * Equal definitions share one id, so callers may ask for the same one freely.
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Markup[]} children
 * @returns {string}
 */
function define(name, attributes, children) {
  const key = el(name, attributes, ...children);
  const id = definitions.get(key)?.id ?? `a${definitions.size.toString(36)}`;
  definitions.set(key, { id, markup: el(name, { id, ...attributes }, ...children) });
  return `#${id}`;
}

/**
 * @param {string} path
 * @param {Point} size
 * @param {Markup[]} layers
 * @returns {void}
 */
export function publish(path, size, layers) {
  const defs = el(
    'defs',
    {},
    [...definitions.values()].map(({ markup }) => markup),
  );
  save(path, size, defs, group({ 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }, ...layers));
  definitions.clear();
}

/** @type {(from: string, to: string, t: number) => string} */
export const mix = (from, to, t) =>
  `#${[1, 3, 5]
    .map((at) =>
      Math.round(lerp(parseInt(from.slice(at, at + 2), 16), parseInt(to.slice(at, at + 2), 16), t))
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;

/** @type {(stops: Stop[]) => string[]} */
const stopList = (stops) => stops.map(([offset, colour, opacity]) => el('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity }));

/** @type {(stops: Stop[], direction?: Attributes) => string} */
export const gradient = (stops, direction = { x2: 0, y2: 1 }) => `url(${define('linearGradient', direction, stopList(stops))})`;

/** @type {(colours: string[]) => Stop[]} */
const evenly = (colours) => colours.map((colour, index) => [index / (colours.length - 1), colour]);

/** @type {(...colours: string[]) => string} */
export const downwards = (...colours) => gradient(evenly(colours));

/** @type {(...colours: string[]) => string} */
export const across = (...colours) => gradient(evenly(colours), {});

/**
 * One colour that thins to nothing downwards, as a printer wipes a woodblock.
 * @type {(colour: string) => string}
 */
export const wiped = (colour) =>
  gradient([
    [0, colour],
    [1, colour, 0],
  ]);

/** @type {(attributes: Attributes, ...children: Markup[]) => string} */
export const group = (attributes, ...children) => el('g', attributes, ...children);

/** @type {(path: Markup, fill?: string, more?: Attributes) => string} */
export const shape = (path, fill, more) => el('path', { d: [path].flat().join(''), fill, ...more });

/** @type {(stroke?: string, width?: number, opacity?: number) => Attributes} */
export const contour = (stroke = GOLD, width = 1, opacity) => ({ stroke, 'stroke-width': width, 'stroke-opacity': opacity });

/** @type {(path: Markup, stroke: string, width: number, opacity?: number) => string} */
export const line = (path, stroke, width, opacity) => shape(path, 'none', contour(stroke, width, opacity));

/** @type {(centre: Point, r: number, fill?: string, more?: Attributes) => string} */
export const disc = ([cx, cy], r, fill, more) => el('circle', { cx, cy, r, fill, ...more });

/** @type {(area: Area, fill: string, opacity?: number) => string} */
export const wash = ([left, top, right, bottom], fill, opacity) => shape(d`M${[left, top]}H${right}V${bottom}H${left}z`, fill, { opacity });

/**
 * Round caps on strokes of no length are the cheapest dots there are.
 * @type {(centres: Point[], colour: string, size: number, opacity?: number) => string}
 */
export const dots = (centres, colour, size, opacity) =>
  line(
    centres.map((centre) => d`M${centre}h0`),
    colour,
    size,
    opacity,
  );

/** @type {(roll: import('./curves.mjs').Dice, count: number, area: Area) => Point[]} */
export const scatter = (roll, count, [left, top, right, bottom]) => times(count, () => whole([roll(left, right), roll(top, bottom)]));

/** @type {(centre: Point, radii: Point, colour: string, opacity?: number) => string} */
export const glow = ([cx, cy], [rx, ry], colour, opacity) =>
  el('ellipse', {
    cx,
    cy,
    rx,
    ry,
    opacity,
    fill: `url(${define(
      'radialGradient',
      {},
      stopList([
        [0, colour],
        [0.3, colour, 0.5],
        [0.65, colour, 0.14],
        [1, colour, 0],
      ]),
    )})`,
  });

/** @type {(path: string, ...children: Markup[]) => string} */
export const within = (path, ...children) => group({ 'clip-path': `url(${define('clipPath', {}, [shape(path)])})` }, ...children);

/**
 * Defines a drawing once, for `place` to repeat. What it leaves unpainted takes the paint of each placing.
 * @type {(...children: Markup[]) => string}
 */
export const motif = (...children) => define('g', {}, children);

/**
 * @param {string} href A motif.
 * @param {Point} [at]
 * @param {Pose} [pose] Size, turn and flip; anything else is an attribute.
 * @returns {string}
 */
export function place(href, at = [0, 0], { size = 1, turn = 0, flip = false, ...paint } = {}) {
  const scale = Number(size.toFixed(2));
  const transform = [
    at.some(Boolean) && d`translate(${whole(at)})`,
    turn && `rotate(${Math.round(turn)})`,
    flip ? `scale(${-scale} ${scale})` : scale !== 1 && `scale(${scale})`,
  ]
    .filter(Boolean)
    .join('');
  return el('use', { href, transform: transform || undefined, .../** @type {Attributes} */ (paint) });
}

/**
 * A drawing and its mirror image about the upright line at `x`.
 * @param {number} x
 * @param {...Markup} children
 * @returns {string}
 */
export function mirrored(x, ...children) {
  const half = motif(...children);
  return place(half) + place(half, [2 * x, 0], { flip: true });
}

/**
 * A drawing and its reflection in still water below `waterline`.
 * @param {number} waterline
 * @param {number} opacity
 * @param {...Markup} children
 * @returns {string}
 */
export function reflected(waterline, opacity, ...children) {
  const href = motif(...children);
  return el('use', { href, transform: `matrix(1 0 0 -1 0 ${2 * waterline})`, opacity }) + place(href);
}
