// The built part of the landing arch: glass band, keystone, mosaic and columns.
import { d, el, polar, seeded, times } from '../svg.mjs';
import { distance, tendril } from './curves.mjs';
import { arc, crescent, disc, mirrored, ORIGIN, outline, path, pen, placed, studs, use, wheel } from './kit.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('./palettes.mjs').Palette} Palette */

/** @type {Point} */
export const CENTRE = [195, 176];
/** @type {Point} */
const ROUNDEL = [52, 54];
const COLUMN = 'M-13 268C-6 276-4 286-4 300V426C-4 438-7 443-11 446H11C7 443 4 438 4 426V300C4 286 6 276 13 268Z';
const BAY_DEGREES = 12;
const BAYS = 21;
const CUSPS = 39;
const REACH = (BAYS * BAY_DEGREES) / 2;

/**
 * One pane of the band, at the crown: a lotus under a pointed arch.
 * @param {Palette} palette
 * @returns {string}
 */
function pane({ line, pearl }) {
  const lead = outline(line, 0.5);
  return el(
    'g',
    { id: 'pane' },
    path('M-13.6-130.3C-16-146-6-149 0-154C6-149 16-146 13.6-130.3Q0-131.7-13.6-130.3Z', { fill: 'url(#glass)', ...outline(line, 0.9) }),
    mirrored(
      'lotus',
      0,
      path('M0-133C-1-139 3-143 8-144C7-139 7-134 0-133Z', { fill: 'url(#petal)', ...lead }),
      path('M0-131.5C3-135 8-137 11.5-136C9-133 5-131 0-131.5Z', { fill: 'url(#gilt)' }),
    ),
    path('M0-149C4-144 5-139 0-132C-5-139-4-144 0-149Z', { fill: 'url(#petal)', ...lead }),
    el(
      'g',
      { transform: `rotate(${BAY_DEGREES / 2})` },
      disc([0, -149], 2.8, { fill: 'url(#gilt)', ...lead }),
      [-6, 6].map((x) => disc([x, -151.6], 0.8, { fill: pearl })),
    ),
  );
}

/**
 * The horseshoe, about the origin.
 * @param {Palette} palette
 * @returns {string[]}
 */
export function band(palette) {
  const { line, field, ground, gilt, glass } = palette;
  /** @type {(radius: number, colour: string, width: number) => string} */
  const course = (radius, colour, width) => arc(radius, REACH, pen(colour, width));
  const cusp = path(d`M${polar(ORIGIN, 117, -3)}Q0-128 ${polar(ORIGIN, 117, 3)}`, pen(line, 0.5)) + disc(polar(ORIGIN, 116, 3), 0.9, { fill: line });
  return [
    el('defs', {}, pane(palette), el('g', { id: 'cusp' }, cusp)),
    course(142, ground, 37),
    course(142.5, field, 23),
    ...times(BAYS, (bay) => use('pane', { transform: `rotate(${(bay - (BAYS - 1) / 2) * BAY_DEGREES})` })),
    ...times(CUSPS, (index) => use('cusp', { transform: `rotate(${(index - (CUSPS - 1) / 2) * 6})` })),
    course(123.5, line, 0.7),
    studs({ radius: 127, count: BAYS * 5, colour: palette.beads, width: 3, reach: REACH }),
    course(130.6, line, 1.2),
    course(154.3, line, 1.2),
    studs({ radius: 157.4, count: BAYS * 6, colour: glass[1], width: 3.4, length: 4.6, reach: REACH }),
    studs({ radius: 157.4, count: BAYS * 2, colour: gilt[0], width: 3.4, length: 4.6, reach: REACH }),
    course(160.4, line, 0.7),
  ];
}

/**
 * A beaded disc of glass about the origin, radius 19.
 * @type {(palette: Palette, ...emblem: string[]) => string}
 */
const medallion = ({ ground, line }, ...emblem) =>
  disc(ORIGIN, 19, { fill: ground, ...outline(line, 0.7) }) +
  studs({ radius: 16.8, count: 32, colour: line, width: 1.7 }) +
  disc(ORIGIN, 14.5, { fill: 'url(#glass)', ...outline(line, 0.9) }) +
  el('g', { fill: 'url(#gilt)', ...outline(line, 0.4) }, emblem);

/**
 * The crown holds the moon by night and the sun by day.
 * @param {Palette} palette
 * @returns {string}
 */
export function keystone(palette) {
  const emblem =
    palette.name === 'night'
      ? [crescent(11, placed(ORIGIN, 1, -40))]
      : [wheel('ray', 12, path('M-1.7-7Q-1.5-10 .5-13.4Q.3-10 1.7-7Z')), disc(ORIGIN, 6.2)];
  const scrolls = mirrored('crown', 0, tendril('M0 -27C3 -19 14 -21 22 -15.5C27 -12.5 33 -14 33 -19', 2, -4.5));
  return el('g', placed([CENTRE[0], 30]), el('g', { fill: palette.line }, scrolls), medallion(palette, ...emblem));
}

/** @type {(value: number, full: number) => number} */
const ramp = (value, full) => Math.min(1, Math.max(0, value / full));

/**
 * The left spandrel. Its tiles follow the arch and dim towards the edges, so that the picture has no border.
 * @param {Palette} palette
 * @returns {string[]}
 */
export function spandrel(palette) {
  const random = seeded(5);
  const pitch = 5.4;
  /** @type {Map<string, string>} Tiles of one colour and strength share a path. */
  const batches = new Map();
  for (let radius = 164.5; radius < 250; radius += pitch) {
    const step = (pitch * 180) / Math.PI / radius;
    for (let degrees = -14 - random() * step; degrees > -88; degrees -= step) {
      const at = polar(CENTRE, radius, degrees);
      const [x, y] = at;
      const fade = ramp(x - 3, 44) * ramp(y - 3, 40) * ramp(250 - radius, 70) * ramp(degrees + 90, 14);
      const strength = Math.round(fade * (5 + random() * 4));
      if (strength < 1 || distance(at, ROUNDEL) < 22) continue;
      const colourWithAlpha = `${palette.tesserae[Math.floor(random() * palette.tesserae.length)]}${(strength * 22).toString(16)}`;
      batches.set(colourWithAlpha, (batches.get(colourWithAlpha) ?? '') + d`M${at}l${polar(ORIGIN, pitch - 1, degrees + 90)}`);
    }
  }
  const petals = wheel('foil', 8, path('M0-3C4-6 3.5-10 0-13.5C-3.5-10-4-6 0-3Z', { fill: 'url(#petal)' }));
  return [
    el('g', { 'stroke-width': pitch - 1 }, [...batches].map(([stroke, data]) => path(data, { stroke }))),
    el('g', placed(ROUNDEL), medallion(palette, petals, disc(ORIGIN, 3))),
  ];
}

/**
 * The left column, slender enough for the rose to twine round.
 * @param {Palette} palette
 * @returns {string}
 */
export function column({ line }) {
  const shaft = [
    path(COLUMN, { fill: 'url(#glass)', ...outline(line, 0.8) }),
    path('M0 268V445M-6 270Q-1 284 0 300Q1 284 6 270', pen(line, 0.4)),
    path('M-6 298h12v3h-12zM-6 422h12v3h-12zM-13 446h26v3h-26zM-17 449h34v3h-34z', { fill: 'url(#gilt)', ...outline(line, 0.4) }),
  ];
  return el('g', placed([72, 0]), shaft);
}
