// An old chart of the world, equirectangular, at two units to the degree. The coasts are freehand, not surveyed.
import { disc, ORIGIN, path, pen, placed, studs, use, wheel } from '../ornaments/kit.mjs';
import { line, panel } from '../rooms/shared.mjs';
import { d, el, polar, times } from '../svg.mjs';
import { saveMask } from './mask.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** Longitude and latitude. */
const COASTS = {
  americas:
    '-168,66 -158,72 -138,69 -124,70 -108,68 -94,71 -83,68 -94,61 -90,56 -82,54 -79,51 -77,57 -77,63 -68,59 -63,59 -55,52 -66,49 -61,45 -70,43 -74,39 -76,35 -81,31 -79,24 -84,30 -92,30 -98,27 -96,18 -91,19 -86,22 -88,16 -83,15 -82,9 -77,9 -72,13 -61,10 -51,4 -49,-1 -39,-3 -33,-7 -39,-14 -40,-23 -48,-26 -54,-35 -58,-39 -65,-41 -66,-48 -69,-52 -64,-56 -75,-53 -74,-40 -71,-30 -70,-18 -77,-13 -82,-5 -78,3 -78,8 -85,9 -92,14 -105,18 -108,25 -114,31 -109,22 -116,29 -121,34 -125,41 -123,49 -134,58 -147,61 -163,54 -158,59 -166,61',
  eurasia:
    '-10,36 -9,44 -1,43 -5,49 3,51 8,54 9,58 12,54 21,55 24,59 29,60 21,61 24,66 17,62 18,59 13,55 11,59 5,58 5,63 15,69 27,72 41,67 44,67 60,69 70,73 82,73 104,78 114,73 130,72 142,73 160,70 179,69 179,63 165,60 156,50 157,60 143,59 136,55 142,52 136,43 128,40 130,35 126,34 125,40 117,39 123,37 119,35 123,30 117,22 106,21 110,12 105,8 100,14 100,8 105,0 98,7 98,16 94,17 91,23 81,16 80,10 77,7 72,20 66,25 57,26 49,31 51,24 56,26 60,22 53,16 43,12 40,20 34,29 36,37 27,36 27,41 23,40 23,36 19,42 12,46 14,42 19,40 15,37 15,40 9,45 3,43 -1,37',
  africa: '-6,36 10,38 11,33 19,30 22,33 32,31 37,20 43,11 52,12 47,3 39,-5 41,-15 35,-21 33,-28 26,-34 18,-35 15,-25 11,-17 14,-10 9,-1 9,4 4,6 -8,4 -17,13 -17,22 -10,30',
  australia: '113,-22 122,-18 130,-11 137,-12 135,-15 141,-18 142,-9 147,-19 154,-26 150,-38 141,-39 137,-34 130,-31 115,-36 115,-29',
  greenland: '-70,78 -55,82 -28,83 -18,79 -22,70 -39,65 -43,58 -52,64 -56,74',
  baffin: '-88,73 -76,73 -61,67 -66,62 -77,65 -73,68',
  victoria: '-124,74 -104,76 -100,70 -114,70',
  ellesmere: '-100,78 -84,82 -68,82 -80,75',
  iceland: '-24,66 -14,67 -14,64 -22,63',
  britain: '-6,50 2,50 1,54 -3,56 -2,59 -7,58 -3,54',
  ireland: '-10,51 -6,52 -6,55 -10,55',
  japan: '130,30 133,33 141,34 142,41 146,44 141,46 139,39 135,36 129,34',
  taiwan: '120,22 122,23 122,26 120,24',
  philippines: '120,19 123,18 123,13 127,7 122,6 120,13',
  sumatra: '94,6 102,2 107,-5 116,-8 113,-9 104,-7',
  borneo: '108,1 117,8 119,2 116,-5 110,-3',
  newGuinea: '130,0 142,-2 151,-11 144,-8 138,-9 137,-5',
  ceylon: '80,10 83,7 80,5',
  madagascar: '44,-16 50,-11 50,-18 46,-27 43,-23',
  tasmania: '144,-40 149,-41 147,-45',
  northIsland: '172,-34 179,-38 175,-42 174,-39',
  southIsland: '173,-40 174,-43 169,-48 166,-46',
  cuba: '-85,22 -80,24 -68,19 -76,19',
  antarctica: '-200,-78 -150,-77 -110,-73 -76,-73 -58,-62 -62,-74 -40,-79 -10,-71 30,-70 55,-66 74,-70 100,-65 140,-66 170,-72 165,-78 200,-78 200,-110 -200,-110',
};

/** @type {(longitude: number, latitude: number) => Point} */
const project = (longitude, latitude) => [(longitude + 180) * 2, (90 - latitude) * 2];

/** @type {(coast: string) => string} */
function shore(coast) {
  const points = coast.split(' ').map((pair) => project(Number(pair.split(',')[0]), Number(pair.split(',')[1])));
  /** @type {(index: number) => Point} */
  const between = (index) => {
    const [from, to] = [points[index], points[(index + 1) % points.length]];
    return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  };
  return d`M${between(points.length - 1)}Q${points.map((point, index) => d`${point} ${between(index)}`).join(' ')}Z`;
}

/** @type {(length: number) => string} */
const needle = (length) => path(d`M0 ${-length}L5-5 0 0-5-5Z`, panel(0.6)) + path(d`M0 ${-length}L5-5 0 0Z`);

const COMPASS = [
  disc(ORIGIN, 33, panel(0.9)),
  studs({ radius: 30, count: 64, colour: '#fff', width: 3, length: 0.5 }),
  disc(ORIGIN, 26, pen('#fff', 0.5)),
  el('g', { transform: 'rotate(45)' }, wheel('half-wind', 4, needle(27))),
  wheel('wind', 4, needle(42)),
  disc(ORIGIN, 3, panel(0.8)),
  path('M0-56C4-51 3-48 1-45C4-50 9-47 5-43H-5C-9-47-4-50-1-45C-3-48-4-51 0-56Z'),
];

const SHIP = [path('M-17-3H12L19-7C16 2 12 5 8 5H-11Z'), path('M-1-26Q12-18 9-6H-1Q3-16-1-26ZM-12-19Q-3-14-5-6H-12Q-9-13-12-19Z', panel(0.7, '#444')), line('M-1-3V-31L5-29-1-28M-12-3V-22M19-7L0-27M-22 8q4-3 8 0t8 0 8 0 8 0 8 0', 0.6)];

const SERPENT = [line('M-24 0c0-12 11-12 11 0M-6 0c0-14 12-14 12 0M14 0c3-8-4-17 5-18', 2.6), path('M17-21L28-17 18-14ZM-30 0L-37-9-32-7-31-12Z'), line('M-36 3q4-3 8 0t8 0 8 0 8 0 8 0 8 0 8 0', 0.6)];

export function drawChart() {
  const centre = project(-132, -22);
  const graticule = [...times(11, (index) => d`M${60 + index * 60} 0V360`), ...times(5, (index) => d`M0 ${60 + index * 60}H720`)].join('');
  /** @type {[colour: string, width: number][]} */
  const ripples = [['#2c2c2c', 13], ['#000', 12], ['#484848', 8], ['#000', 7], ['#777', 4], ['#000', 3]];
  const swells = [[-160, 30], [-140, 12], [-45, 22], [-18, -38], [66, -8], [160, 22], [104, -46], [-100, -48], [30, -50]];
  saveMask(
    'chart',
    [720, 360],
    el('defs', {}, path(Object.values(COASTS).map(shore).join(''), { id: 'land' }), el('g', { id: 'swell' }, line('M-10 0q3-3 6 0t6 0 6 0M-5 4q3-3 6 0t6 0', 0.5, 0.7))),
    ripples.map(([colour, width]) => use('land', { ...pen(colour, width), 'stroke-linejoin': 'round' })),
    line(times(16, (index) => d`M${centre}L${polar(centre, 700, index * 22.5)}`).join(''), 0.4, 0.25),
    use('land', panel(0.8, '#3c3c3c')),
    line(graticule, 0.4, 0.4),
    path('M0 133H720M0 227H720', { ...pen('#888', 0.5), 'stroke-dasharray': '4 3' }),
    swells.map(([longitude, latitude]) => use('swell', placed(project(longitude, latitude)))),
    el('g', placed(centre), COMPASS),
    el('g', placed(project(-20, -22)), SHIP),
    el('g', placed(project(82, -34)), SERPENT),
    path('M2.5 2.5H717.5V357.5H2.5Z', pen('#000', 5)),
    path('M2.5 2.5H717.5V357.5H2.5Z', { ...pen('#ccc', 4), 'stroke-dasharray': 20 }),
    line('M.5.5H719.5V359.5H.5ZM5 5H715V355H5Z', 0.8),
  );
  saveMask('compass', [116, 116], el('g', placed([58, 62]), COMPASS));
}
