// The bench one window is made on: it tints glass for the hour, cuts it, and collects what the file defines once.
import { el, seeded, times } from '../svg.mjs';
import { clamp, mix, patch, pose } from './geometry.mjs';
import { METAL, colourAt } from './palette.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('./palette.mjs').Glass} Glass */
/** @typedef {string | string[]} Markup */

/** @type {(path: string, fill: string, transform?: string) => string} */
export const pane = (path, fill, transform) => el('path', { d: path, fill, transform: transform || undefined });

/** @type {(path: string, width?: number, stroke?: string) => string} */
export const wire = (path, width, stroke) => el('path', { d: path, fill: 'none', stroke, 'stroke-width': width });

/** @type {(id: string, at?: Point, turn?: number, scale?: number | Point) => string} */
export const place = (id, at = [0, 0], turn = 0, scale = 1) => el('use', { href: `#${id}`, transform: pose(at, turn, scale) || undefined });

/** @type {(width: number, ...children: Markup[]) => string} */
export const leaded = (width, ...children) => el('g', { 'stroke-width': width }, ...children);

/** @type {(transform: string, ...children: Markup[]) => string} */
export const moved = (transform, ...children) => el('g', { transform }, ...children);

export class Studio {
  /** @type {Map<string, string>} Ids by what they define, so that nothing is defined twice. */
  #ids = new Map();
  /** @type {string[]} */
  definitions = [];
  // The same seed at both hours cuts the same panes, so nothing moves when the theme switches.
  random = seeded(7);

  /** @param {import('./palette.mjs').Hour} hour */
  constructor(hour) {
    this.hour = hour;
    this.metal = METAL[hour];
  }

  /** @type {(name: string, attributes: import('../svg.mjs').Attributes, ...children: Markup[]) => string} Returns the id. */
  define(name, attributes, ...children) {
    const key = el(name, attributes, ...children);
    const known = this.#ids.get(key);
    if (known) return known;
    const id = `g${this.#ids.size.toString(36)}`;
    this.#ids.set(key, id);
    this.definitions.push(el(name, { id, ...attributes }, ...children));
    return id;
  }

  /** @type {(...children: Markup[]) => string} Returns an id for `place`. */
  motif(...children) {
    return this.define('g', {}, ...children);
  }

  /** @type {(reach: number) => number} */
  jitter(reach) {
    return mix(-reach, reach, this.random());
  }

  /** @type {<T>(choices: T[]) => T} */
  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  /** @type {(glass: Glass, level: number) => string} */
  colour(glass, level) {
    return colourAt(glass[this.hour], level);
  }

  /**
   * A paint with evenly spaced stops.
   * @param {'linear' | 'radial'} kind
   * @param {import('../svg.mjs').Attributes} geometry
   * @param {string[]} colours
   * @param {number[]} [opacities]
   * @returns {string}
   */
  gradient(kind, geometry, colours, opacities = []) {
    const stops = colours.map((colour, index) =>
      el('stop', { offset: index / (colours.length - 1) || undefined, 'stop-color': colour, 'stop-opacity': opacities[index] }),
    );
    return `url(#${this.define(`${kind}Gradient`, geometry, stops)})`;
  }

  /** @type {(glass: Glass, level: number, shifts: number[]) => string[]} Levels snap to a few steps, so that panes share gradients. */
  #shades(glass, level, shifts) {
    const spans = glass.night.split(' ').length - 1;
    const snapped = Math.round(clamp(level) * spans * 3);
    return shifts.map((shift) => this.colour(glass, (snapped / 3 + shift) / spans));
  }

  /** @type {(glass: Glass, level: number) => string} Bright at heart and dark against the lead. */
  glow(glass, level) {
    return this.gradient('radial', { cy: 0.42, r: 0.68 }, this.#shades(glass, level, [0.65, 0.15, -0.7]));
  }

  /** @type {(glass: Glass, level: number) => string} Opalescent, with the swirls of the pour. */
  streak(glass, level) {
    return this.gradient('radial', { cx: 0.1, cy: 0, r: 1.3 }, this.#shades(glass, level, [-0.5, 0.3, -0.05, 0.55, 0, -0.55]));
  }

  /** @type {(glass: Glass, foot: number, head: number) => string} From one level at the bottom to another at the top. */
  fade(glass, foot, head) {
    return this.gradient('radial', { cy: 1, r: 1 }, times(4, (index) => this.colour(glass, mix(foot, head, index / 3))));
  }

  /** @type {(colour: string, strength: number) => string} Light that dies away to nothing. */
  haze(colour, strength) {
    return this.gradient('radial', {}, [colour, colour, colour], [strength, strength * 0.4, 0]);
  }

  get gilt() {
    return this.gradient('linear', { y2: 1 }, this.metal.gilt);
  }

  /** @type {(path: string, ...children: Markup[]) => string} */
  within(path, ...children) {
    return el('g', { 'clip-path': `url(#${this.define('clipPath', {}, el('path', { d: path }))})` }, ...children);
  }

  /** @type {(...children: Markup[]) => string} Mucha's heavy outer line, which lifts a figure off its ground. */
  contoured(...children) {
    const href = `#${this.motif(...children)}`;
    const { contour, foil, lead, shadowWidth } = this.metal;
    return [
      el('use', { href, stroke: contour, 'stroke-width': shadowWidth + 3.6 }),
      el('use', { href, stroke: lead, 'stroke-width': 3.4 }),
      el('use', { href, stroke: foil }),
    ].join('');
  }

  /** @type {(panes: Markup, gauge?: number) => string} Rounded came, dark with a bright crest, for panes that do not overlap. */
  soldered(panes, gauge = 1) {
    const href = `#${this.motif(panes)}`;
    const { contour, lead, shadowWidth } = this.metal;
    return el('use', { href, stroke: contour, 'stroke-width': shadowWidth * gauge }) + el('use', { href, stroke: lead, 'stroke-width': gauge, 'fill-opacity': 0 });
  }

  /** @type {(path: string, width: number) => string} A gilt bar with dark edges. */
  bar(path, width) {
    const href = `#${this.define('path', { d: path, fill: 'none' })}`;
    return el('use', { href, stroke: this.metal.contour, 'stroke-width': width + 2.4 }) + el('use', { href, stroke: this.gilt, 'stroke-width': width });
  }

  /** @type {(count: number, centre: Point, children: Markup, offset?: number) => string} `offset` is in steps. */
  wheel(count, centre, children, offset = 0) {
    const spoke = this.motif(children);
    return moved(pose(centre), times(count, (index) => place(spoke, [0, 0], ((index + offset) * 360) / count)));
  }

  /** @type {(axis: number, ...children: Markup[]) => string} */
  mirrored(axis, ...children) {
    const half = this.motif(...children);
    return place(half) + place(half, [2 * axis, 0], 0, [-1, 1]);
  }

  /**
   * Cuts a surface into rows, and each row into uneven panes of slightly different tint.
   * @param {import('./geometry.mjs').Surface} surface
   * @param {object} cutting
   * @param {number} cutting.rows
   * @param {number} cutting.cuts Panes in a row.
   * @param {Glass | ((u: number, v: number) => Glass)} cutting.glass
   * @param {(u: number, v: number) => number} cutting.level
   * @param {number} [cutting.slant] How far the cuts lean, in panes.
   * @param {number} [cutting.variety] How far a level may stray.
   * @param {number} [cutting.gauge] Small panes take thinner came.
   * @returns {string}
   */
  mosaic(surface, { rows, cuts, glass, level, slant = 0.2, variety = 0.1, gauge = 1 }) {
    const panes = times(rows, (row) => {
      const [near, far] = [row / rows, (row + 1) / rows];
      const joints = times(cuts + 1, (index) => {
        if (index % cuts === 0) return [index / cuts, index / cuts];
        const [at, lean] = [index + (row % 2 ? 0.2 : -0.2) + this.jitter(0.15), this.jitter(slant)];
        return [(at - lean) / cuts, (at + lean) / cuts];
      });
      return times(cuts, (index) => {
        const [from, to] = [joints[index], joints[index + 1]];
        const [u, v] = [(from[0] + to[1]) / 2, (near + far) / 2];
        const sheet = typeof glass === 'function' ? glass(u, v) : glass;
        const tint = level(u, v) + this.jitter(variety);
        const fill = this.random() < 0.45 ? this.streak(sheet, tint) : this.glow(sheet, tint);
        return pane(patch(surface, [[from[0], near], [to[0], near], [to[1], far], [from[1], far]]), fill);
      });
    });
    return this.soldered(panes.flat(), gauge);
  }
}
