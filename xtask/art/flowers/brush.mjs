// The strokes that all the plants are made of. A part is drawn once, growing upwards from the origin,
// and then placed wherever it is needed.
import { d, el, polar, seeded, times } from '../svg.mjs';
import { ORIGIN, beside, between, headingAt, lance, pointAt, points, ribbon, sample, trace } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('./curves.mjs').Line} Line */
/** @typedef {import('./palette.mjs').Tone} Tone */
/** @typedef {string} Part A reference to a definition, as "#id". */
/** @typedef {number | Point} Scale One factor, or one for each axis. A negative one alone mirrors left and right. */
/** @typedef {[x: number, y: number, turn: number, scale: Scale]} Spot */
/** @typedef {[t: number, turn: number, scale: Scale]} Node A place along a stem; the turn is from the stem's heading. */
/**
 * @typedef {object} Finish
 * @property {number} [veins] How many veins run from base to tip.
 * @property {number} [ribs] How many pairs of veins leave a midrib.
 * @property {boolean} [fold] Shades one half, as if creased along the middle.
 * @property {boolean} [sheen] Lights one margin, as if it turned over.
 * @property {number} [ruffle] The depth of a wavy edge.
 * @property {number} [teeth] The depth of a saw edge.
 */
/** @typedef {{ fill: string, shadow: string, vein: string }} Paint */

const GOLDEN_ANGLE = 137.508;

/** @type {(part: Part, at?: Point, turn?: number, scale?: Scale) => string} */
export function put(part, at = ORIGIN, turn = 0, scale = 1) {
  const factors = typeof scale === 'number' && scale < 0 ? [scale, -scale] : [scale].flat();
  const transform = [
    at !== ORIGIN && `translate(${at.map(Math.round).join(' ')})`,
    turn !== 0 && `rotate(${Math.round(turn) % 360})`,
    scale !== 1 && `scale(${factors.map((factor) => Number(factor.toFixed(2))).join(' ')})`,
  ].filter(Boolean);
  return el('use', { href: part, transform: transform.join(' ') || undefined });
}

/** @type {(part: Part, ...spots: Spot[]) => string} */
export const scatter = (part, ...spots) => spots.map(([x, y, turn, scale]) => put(part, [x, y], turn, scale)).join('');

/** @type {(part: Part, stem: Line, ...nodes: Node[]) => string} */
export const sprout = (part, stem, ...nodes) =>
  nodes.map(([t, turn, scale]) => put(part, pointAt(stem, t), headingAt(stem, t) + turn, scale)).join('');

/**
 * Leaves on alternate sides of a stem, smaller as they climb.
 * @param {Part} part
 * @param {Line} stem
 * @param {{ count: number, reach: number, turn: number, scale: number }} habit `reach` is how far along the stem they go.
 * @returns {string}
 */
export const alternate = (part, stem, { count, reach, turn, scale }) =>
  sample(count, (t, index) => sprout(part, stem, [t * reach, (-1) ** index * turn, (-1) ** index * scale * (1 - t / 3)])).join('');

/** @type {(part: Part, at?: Point, turn?: number, scale?: number) => string} */
export const pair = (part, at = ORIGIN, turn = 0, scale = 1) => put(part, at, turn, scale) + put(part, at, -turn, -scale);

/** @type {(part: Part, count: number, turn?: number, scale?: Scale) => string} */
export const whorl = (part, count, turn = 0, scale = 1) =>
  times(count, (index) => put(part, ORIGIN, turn + (360 * index) / count, scale)).join('');

/**
 * Phyllotaxis, from the outermost petal (depth 0) to the heart (depth 1).
 * @type {(count: number, make: (turn: number, depth: number) => string) => string}
 */
export const spiral = (count, make) => sample(count, (depth, index) => make((index * GOLDEN_ANGLE) % 360, depth)).join('');

/** @type {(lines: Line[], colour: string, width: number, opacity?: number) => string} */
export const strokes = (lines, colour, width, opacity) =>
  el('path', { d: lines.map(trace).join(''), fill: 'none', stroke: colour, 'stroke-width': width, 'stroke-opacity': opacity });

/** @type {(centres: Line, colour: string, width: number) => string} */
export const dots = (centres, colour, width) =>
  el('path', { d: points(centres).map((centre) => d`M${centre}h.1`).join(''), stroke: colour, 'stroke-width': width });

/** @type {(outline: Line, colour: string, opacity?: number) => string} */
export const wash = (outline, colour, opacity) => el('path', { d: trace(outline), fill: colour, 'fill-opacity': opacity, stroke: 'none' });

/** @type {(centre: Point, rx: number, ry: number, fill: string) => string} */
export const oval = ([cx, cy], rx, ry, fill) => el('ellipse', { cx, cy, rx, ry, fill });

/**
 * The edge of a petal or leaf: plain, waved or toothed, and always calm near the base.
 * @type {(outline: Point[], finish: Finish) => string}
 */
function edge(outline, { ruffle, teeth }) {
  if (teeth) {
    const saw = sample(49, (t, index) => beside(outline, t, (index % 2) * -teeth * Math.min(1, 3 * Math.sin(Math.PI * t) ** 2)));
    return `M${saw.map((point) => d`${point}`).join(' ')}z`;
  }
  if (!ruffle) return `${trace(outline)}z`;
  const random = seeded(outline.length);
  return `${trace(sample(31, (t, index) => beside(outline, t, (-1) ** index * ruffle * Math.sin(Math.PI * t) * (0.4 + random()))))}z`;
}

/** Draws in one theme, and collects the definitions that one file needs. */
export class Brush {
  /** @type {Map<string, string>} */
  #ids = new Map();

  /** @param {import('./palette.mjs').Theme} theme @param {string} glow The colour of the light around a bloom. */
  constructor(theme, glow) {
    this.theme = theme;
    this.glow = glow;
    this.green = this.foliage(theme.leaf, 80);
    this.farGreen = this.foliage(theme.farLeaf, 80);
    this.tall = this.#upright(theme.leaf);
    this.farTall = this.#upright(theme.farLeaf);
    this.bark = this.#upright(theme.bark);
  }

  /** @returns {string} */
  definitions() {
    return el('defs', {}, [...this.#ids].map(([markup, id]) => markup.replace(/^<\w+/, `$& id="${id}"`)));
  }

  /** @param {string} markup One element. Equal markup shares one definition. @returns {Part} */
  define(markup) {
    if (!this.#ids.has(markup)) this.#ids.set(markup, `p${this.#ids.size.toString(36)}`);
    return `#${this.#ids.get(markup)}`;
  }

  /** @param {...(string | string[])} children @returns {Part} */
  part(...children) {
    return this.define(el('g', {}, ...children));
  }

  /**
   * @param {'linear' | 'radial'} kind
   * @param {import('../svg.mjs').Attributes} geometry In the coordinates of the shape that it fills.
   * @param {[offset: number, colour: string, opacity?: number][]} stops
   * @returns {string}
   */
  gradient(kind, geometry, stops) {
    const written = stops.map(([offset, colour, opacity]) => el('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity }));
    return `url(${this.define(el(`${kind}Gradient`, { gradientUnits: 'userSpaceOnUse', ...geometry }, written))})`;
  }

  /** @param {Tone} tone @param {number} reach @returns {string} Deep at the origin and light at `reach`. */
  #radiate([deep, middle, light], reach) {
    return this.gradient('radial', { cx: 0, cy: 0, r: reach }, [[0.1, deep], [0.56, middle], [1, light]]);
  }

  /** @param {Tone} tone @returns {Paint} For what is drawn in place, and lightens as it climbs the panel. */
  #upright([deep, middle, light]) {
    const fill = this.gradient('linear', { x2: 0, y1: 800, y2: 160 }, [[0, deep], [0.35, middle], [1, light]]);
    return { fill, shadow: deep, vein: this.theme.leafVein };
  }

  /** @param {Tone} tone @param {number} reach @returns {Paint} */
  foliage(tone, reach) {
    return { fill: this.#radiate(tone, reach), shadow: tone[0], vein: this.theme.leafVein };
  }

  /** @param {Tone} tone @param {number} reach @returns {Paint} */
  pigment(tone, reach) {
    const lit = this.theme.light(tone);
    return { fill: this.#radiate(lit, reach), shadow: lit[0], vein: lit[0] };
  }

  /**
   * A petal or a leaf. Its markings are lofted between its two sides, so they bend as it does.
   * @param {Line} shape From the base to the tip and back, with as many points on either side.
   * @param {Paint} paint
   * @param {Finish} [finish]
   * @returns {string}
   */
  blade(shape, { fill, shadow, vein }, finish = {}) {
    const outline = points(shape);
    const { veins = 0, ribs = 0, fold, sheen } = finish;
    /** @type {(across: number, up: number) => Point} */
    const at = (across, up) => between(pointAt(outline, up / 2), pointAt(outline, 1 - up / 2), across);
    /** @type {(across: number, reach: number, count: number) => Point[]} */
    const meridian = (across, reach, count) => sample(count, (t) => at(across, t * reach));
    /** @type {(from: number, to: number) => Point[]} */
    const band = (from, to) => [...meridian(from, 1, 8), ...meridian(to, 1, 8).toReversed()];
    const lines = [
      ...times(veins, (index) => meridian((index + 1) / (veins + 1), index % 2 ? 0.58 : 0.76, 5)),
      ...(ribs > 0 ? [meridian(0.5, 0.96, 6)] : []),
      ...times(ribs, (index) => 0.08 + (0.7 * index) / ribs).flatMap((up) =>
        [-1, 1].map((side) => [at(0.5, up), at(0.5 + side * 0.26, up + 0.06), at(0.5 + side * 0.42, up + 0.19)]),
      ),
    ];
    return [
      el('path', { d: edge(outline, finish), fill }),
      fold ? wash(band(0.5, 0.98), shadow, 0.38) : '',
      sheen ? wash(band(0.06, 0.24), '#fff8e6', 0.28) : '',
      lines.length > 0 ? strokes(lines, vein, 0.6, ribs > 0 ? 0.65 : 0.42) : '',
    ].join('');
  }

  /** @param {Line} shape @param {Paint} paint @param {Finish} [finish] @returns {Part} A blade that can be placed. */
  petal(shape, paint, finish) {
    return this.part(this.blade(shape, paint, finish));
  }

  /** @param {Line} spine @param {number} width @param {Paint} [paint] @param {number} [widest] @returns {string} A long leaf, drawn in place. */
  strap(spine, width, paint = this.tall, widest = 0.5) {
    return this.blade(lance(spine, width, widest), paint, { fold: true, veins: 1 });
  }

  /** @param {Line} spine @param {number} foot @param {number} tip @param {Paint} [paint] @returns {string} */
  stem(spine, foot, tip, paint = this.tall) {
    return el('path', { d: trace(ribbon(spine, (t) => foot + (tip - foot) * t)), fill: paint.fill });
  }

  /** @param {Line} spine @param {number} width @param {Part} head @param {Scale} [scale] @returns {string} A stem with `head` on its end. */
  stalk(spine, width, head, scale = 1) {
    return this.stem(spine, width, width * 0.6) + sprout(head, spine, [1, 0, scale]);
  }

  /**
   * A soft disc: the light around a bloom, or the shadow that one ring of petals casts on the next.
   * @param {Point} centre
   * @param {number} radius
   * @param {string} colour
   * @param {number} opacity
   * @returns {string}
   */
  haze([cx, cy], radius, colour, opacity) {
    const fill = this.gradient('radial', { gradientUnits: undefined }, [[0.45, colour, opacity], [0.75, colour, opacity / 3], [1, colour, 0]]);
    return el('circle', { cx, cy, r: radius, fill, stroke: 'none' });
  }

  /**
   * Mucha's line: one heavy contour around the whole, and fine lines within.
   * @param {...(string | string[])} children
   * @returns {string}
   */
  contoured(...children) {
    const href = this.part(...children);
    return el('use', { href, stroke: this.theme.contour, 'stroke-width': 3 }) + put(href);
  }

  /** @param {Point} centre @param {number} radius Of its glow. @param {...(string | string[])} children @returns {Part} */
  bloom(centre, radius, ...children) {
    return this.part(this.haze(centre, radius, this.glow, 0.2), this.contoured(...children));
  }

  /** @param {number} count @param {number} reach @param {string} filament Its colour. @returns {string} A burst around the origin. */
  stamens(count, reach, filament) {
    const tips = times(count, (index) => polar(ORIGIN, reach * (index % 2 ? 0.74 : 1), (360 * index) / count));
    const [, , pollen] = TONES.pollen;
    return [
      el('path', { d: tips.map((tip) => d`M0 0 ${tip}`).join(''), stroke: filament, 'stroke-width': 0.7 }),
      dots(tips, TONES.pollen[0], 3.4),
      dots(tips, pollen, 2.2),
    ].join('');
  }
}
