// The hero of the home screen. The app lays portraits, names, the dial and a label over its empty middle.
import { d, el, polar, save, times } from '../svg.mjs';
import { band, CENTRE, column, keystone, spandrel } from './arch-masonry.mjs';
import { climbingRose } from './arch-roses.mjs';
import { disc, gradient, mirrored, ORIGIN, outline, path, pen, placed, star } from './kit.mjs';
import { DAY, NIGHT } from './palettes.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {import('./palettes.mjs').Palette} Palette */

/**
 * @param {Palette} palette
 * @returns {string}
 */
function paints({ gilt, glass, petal, rose: { deep, mid, light }, glow, line }) {
  const litFromAbove = Object.entries({ gilt, petal, deep, mid, light }).map(([id, [shade, lit]]) =>
    gradient('linear', { id, x2: 0.3, y2: 1 }, [0.1, lit], [1, shade]),
  );
  return el(
    'defs',
    {},
    litFromAbove,
    gradient('radial', { id: 'glass', cy: 0.7, r: 0.7 }, [0, glass[1]], [1, glass[0]]),
    gradient('radial', { id: 'glow' }, [0, glow, 0.26], [0.5, glow, 0.1], [1, glow, 0]),
    gradient('radial', { id: 'rays', gradientUnits: 'userSpaceOnUse', cx: 0, cy: 0, r: 100 }, [0.4, line, 0.5], [1, line, 0]),
  );
}

/** A glow and rays behind the portraits, which stop short of the names. */
function aureole() {
  const rays = times(43, (index) => {
    const degrees = (index - 21) * 5;
    return d`M${polar(ORIGIN, 36, degrees)}L${polar(ORIGIN, index % 2 ? 100 : 80, degrees)}`;
  });
  return el('g', placed([CENTRE[0], 136]), disc(ORIGIN, 112, { fill: 'url(#glow)' }), path(rays.join(''), pen('url(#rays)', 0.5)));
}

/** @type {(palette: Palette, top: Point, length: number, pendant: string) => string} */
const hanging = ({ line }, top, length, pendant) =>
  el(
    'g',
    placed([top[0], top[1] + length]),
    path(`M0 0V-${length}`, pen(line, 0.35)),
    path(`M0-3V-${length}`, { ...pen(line, 1.4), 'stroke-dasharray': '0 4', 'stroke-linecap': 'round' }),
    pendant,
  );

/** @param {Palette} palette */
function drawArch(palette) {
  const drop = path('M0 0C1 4 6 9 0 12C-6 9-1 4 0 0Z', { fill: 'url(#petal)', ...outline(palette.line, 0.5) });
  const spark = star([0, 4], 5.5, { fill: palette.line });
  const jewels = [
    hanging(palette, [93, 119], 30, drop),
    hanging(palette, [106, 100], 26, spark),
    hanging(palette, [140, 73], 7, spark),
    hanging(palette, [168, 62], 8, spark),
  ];
  save(
    `art/landing/arch-${palette.name}.svg`,
    [390, 460],
    paints(palette),
    aureole(),
    disc([CENTRE[0], 314], 128, { fill: 'url(#glow)', opacity: 0.6 }),
    mirrored('behind', CENTRE[0], spandrel(palette), column(palette), jewels),
    el('g', placed(CENTRE), band(palette)),
    hanging(palette, [CENTRE[0], 50], 18, drop),
    keystone(palette),
    star([CENTRE[0], 455], 4, { fill: palette.line }),
    mirrored('roses', CENTRE[0], climbingRose(palette)),
  );
}

export function drawArches() {
  drawArch(NIGHT);
  drawArch(DAY);
}
