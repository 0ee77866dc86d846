// The planisphere, its constellations and the lighthouse of the night log.
import { crescent, disc, ORIGIN, path, pen, placed, star, studs } from '../ornaments/kit.mjs';
import { line, panel } from '../rooms/shared.mjs';
import { d, el, polar, seeded, times } from '../svg.mjs';
import { about, BARE, gouge, HATCHED, ring, ripple, saveCut, saveReversed, stars } from './shared.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** @type {Point[][]} */
const FIGURES = [
  [[-22, -10], [-10, -14], [0, -4], [18, -6], [20, 10], [4, 14], [0, -4]],
  [[-22, 6], [-12, -12], [-2, 6], [10, -14], [21, 4]],
  [[-12, 22], [-2, 10], [-14, -6], [2, -22], [16, -4], [-2, 10]],
  [[-18, -14], [-20, 4], [-6, 16], [12, 12], [20, -4], [6, -8]],
];

/** @type {(points: Point[]) => string} */
const figure = (points) => gouge(`M${points.join(' ')}`, 0.6) + el('g', BARE, points.map((at, index) => (index === 3 ? star(at, 6) : disc(at, 1.8))));

/** @type {(points: Point[], colour: string, width: number) => string} */
const dust = (points, colour, width) => path(points.map((at) => d`M${at}h0`).join(''), { ...pen(colour, width), 'stroke-linecap': 'round' });

function planisphere() {
  const random = seeded(5);
  /** @param {number} count */
  const scatter = (count) => times(count, () => polar(ORIGIN, 120 * Math.sqrt(random()), random() * 360));
  const graticule = [...[42, 84].map((radius) => disc(ORIGIN, radius)), disc([14, -16], 96, { 'stroke-dasharray': '3 3' }), path(times(6, (index) => d`M${polar(ORIGIN, 124, index * 30)}L${polar(ORIGIN, -124, index * 30)}`).join(''))];
  saveCut(
    'planisphere',
    [290, 290],
    about(
      [145, 145],
      [ring(143, 1.8), ring(139, 0.5), ring(129, 0.5), disc(ORIGIN, 126)],
      studs({ radius: 131.5, count: 120, colour: '#fff', width: 5, length: 0.6 }),
      studs({ radius: 134, count: 12, colour: '#fff', width: 10, length: 2 }),
      el('g', pen('#999', 0.5), graticule),
      [dust(scatter(150), '#000', 0.9), dust(scatter(36), '#000', 1.8)],
      FIGURES.map((points, index) => el('g', placed(polar(ORIGIN, 78, index * 90 - 40), 1.3, index * 25), figure(points))),
      studs({ radius: 17, count: 24, colour: '#000', width: 7, length: 0.5 }),
      star(ORIGIN, 22, BARE),
    ),
  );
  saveCut('constellations', [288, 72], FIGURES.map((points, index) => about([36 + index * 72, 36], ring(35, 0.7), disc(ORIGIN, 32), figure(points))));
}

function lighthouse() {
  const random = seeded(9);
  const beams = times(7, (index) => d`M160 35L0 ${12 + index * 7}M160 35L320 ${12 + index * 7}`).join('');
  saveReversed(
    'lighthouse',
    [320, 130],
    dust(times(60, () => [random() * 320, random() * 96]), '#fff', 1),
    line(beams, 0.5, 0.75),
    disc([160, 35], 17, BARE),
    stars([110, 12, 4], [36, 78, 4], [226, 74, 3], [206, 10, 3]),
    el('g', placed([276, 78], 1, -50), crescent(11)),
    times(4, (row) => ripple([row % 2 ? 28 + row * 14 : 4 + row * 14, 108 + row * 6], 38 - Math.round(row * 3.5) - (row % 2) * 6, 0.8)),
    path('M120 112L134 100 144 102 150 96H172L182 103 190 101 202 112Z', panel(1, HATCHED)),
    path('M152 46H168L173 100H147ZM150 27Q152 19 159 17V11H161V17Q168 19 170 27Z'),
    path('M150 60L170 54V63L149 69ZM148 80L171 73V82L147 89ZM157 100V94a3 3 0 0 1 6 0V100Z', BARE),
    line('M152 46L147 100M168 46L173 100M153 27V44M167 27V44M147 40V45H173V40', 1.1),
    star([160, 35], 7),
  );
}

export function drawNight() {
  planisphere();
  lighthouse();
}
