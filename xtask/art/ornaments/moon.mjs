// The full moon, north up, from the selenographic positions of its seas and bright craters.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { d, el, polar, seeded, times } from '../svg.mjs';
import { disc, gradient, ORIGIN, path, pen, placed } from './kit.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/** @typedef {[north: number, east: number, radius: number]} Feature In degrees. */

const RADIUS = 100;
const SEA = '#a39374';
const RADIANS = Math.PI / 180;

/** @type {Record<string, Feature[]>} Seas that are far from round take several patches. */
const MARIA = {
  imbrium: [[34, -17, 18]],
  serenitatis: [[27, 18, 12]],
  tranquillitatis: [[9, 29, 12], [7, 38, 8]],
  crisium: [[17, 59, 9]],
  fecunditatis: [[-5, 51, 10], [-14, 52, 6]],
  nectaris: [[-15, 35, 6], [-5, 27, 4]],
  vaporum: [[13, 4, 5], [11, -8, 4], [2, 1, 3]],
  frigoris: [[54, -38, 6], [59, -18, 5], [58, 2, 5], [56, 22, 5], [39, 29, 4]],
  procellarum: [[38, -56, 12], [20, -56, 15], [4, -50, 13], [-4, -38, 9], [16, -36, 8]],
  insularum: [[5, -28, 7], [0, -16, 5]],
  cognitum: [[-10, -23, 7]],
  nubium: [[-21, -15, 10]],
  humorum: [[-24, -39, 7]],
  grimaldi: [[-5, -68, 3]],
  plato: [[52, -9, 1.8]],
};

/** @type {Record<string, Feature>} */
const RAYED_CRATERS = {
  tycho: [-43, -11, 5],
  copernicus: [10, -20, 3.6],
  kepler: [8, -38, 2.4],
  aristarchus: [24, -47, 2],
  stevinus: [-32, 54, 2.6],
  proclus: [16, 47, 1.6],
};

/** @type {(feature: Feature) => Point} */
const project = ([north, east]) => [RADIUS * Math.cos(north * RADIANS) * Math.sin(east * RADIANS), -RADIUS * Math.sin(north * RADIANS)];

/**
 * A round patch of the globe, which flattens towards the limb.
 * @param {Feature} feature
 * @returns {string}
 */
function patch(feature) {
  const [x, y] = project(feature);
  const ry = RADIUS * Math.sin(feature[2] * RADIANS);
  const rx = ry * Math.sqrt(1 - (x * x + y * y) / RADIUS ** 2);
  return el('ellipse', { rx: d`${rx}`, ry: d`${ry}`, ...placed([x, y], 1, Math.atan2(y, x) / RADIANS) });
}

export function drawMoon() {
  const random = seeded(11);
  // Small patches along each shore keep the seas from looking like discs.
  const seas = Object.values(MARIA)
    .flat()
    .flatMap(([north, east, radius]) => [
      patch([north, east, radius * 1.5]),
      ...times(Math.floor(radius * 0.8), () => {
        const [across, up] = polar(ORIGIN, radius * (0.5 + random() * 0.4), random() * 360);
        return patch([north + up, east + across / Math.cos(north * RADIANS), radius * (0.35 + random() * 0.3)]);
      }),
    ]);
  const pits = times(70, () => patch([random() * 130 - 72, random() * 150 - 75, 1 + random() * 2.4]));
  const craters = Object.values(RAYED_CRATERS).map((crater) => {
    const rays = times(14, () => d`M0 0L${polar(ORIGIN, crater[2] * (3 + random() * 5), random() * 360)}`);
    const ejecta = pen('#fffaf0', crater[2] / 3);
    return patch(crater) + path(rays.join(''), { ...ejecta, ...placed(project(crater)), opacity: 0.1, 'stroke-linecap': 'round' });
  });
  const input = el(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', viewBox: '0 0 200 200' },
    gradient('radial', { id: 'globe', fx: 0.45, fy: 0.45 }, [0, '#faf0d9'], [0.75, '#f1e3c3'], [1, '#dcc69a']),
    gradient('radial', { id: 'sea' }, [0.15, SEA, 0.44], [0.5, SEA, 0.32], [0.8, SEA, 0.09], [1, SEA, 0]),
    gradient('radial', { id: 'bright' }, [0.15, '#fffaf0', 0.6], [1, '#fffaf0', 0]),
    el('clipPath', { id: 'limb' }, disc(ORIGIN, RADIUS)),
    el(
      'g',
      { ...placed([RADIUS, RADIUS]), 'clip-path': 'url(#limb)' },
      disc(ORIGIN, RADIUS, { fill: 'url(#globe)' }),
      el('g', { fill: 'url(#sea)' }, el('g', { opacity: 0.8 }, seas), el('g', { opacity: 0.3 }, pits)),
      el('g', { fill: 'url(#bright)' }, craters),
    ),
  );
  // It has no hard edge, so pixels are as small as its 300 shapes, and cost a page far less to draw.
  const png = execFileSync('rsvg-convert', ['--width=320', '--background-color=#dcc69a'], { input });
  execFileSync('convert', ['png:-', '-strip', '-quality', '85', fileURLToPath(new URL('../../../public/art/landing/moon.webp', import.meta.url))], { input: png });
}
