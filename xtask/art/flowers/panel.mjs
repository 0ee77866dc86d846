// What surrounds every plant: the arch, its ground, the halo and the mosaic foot.
import { el } from '../svg.mjs';
import { Brush, dots, pair, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, lance, symmetric } from './curves.mjs';
import { mix } from './palette.mjs';

/** @typedef {import('../svg.mjs').Point} Point */
/**
 * @typedef {object} Flower
 * @property {string} name
 * @property {{ night: string, day: string }} ground
 * @property {import('./palette.mjs').Tone} jewel The colour of its mosaics.
 * @property {(brush: Brush) => string[]} draw The plant, leaning to the right.
 */
/** @typedef {keyof typeof HALOES} Season */

/** @type {Point} */
export const SIZE = [200, 820];
const [WIDTH, HEIGHT] = SIZE;
const RADIUS = WIDTH / 2;
const FOOT_TOP = 756;

/**
 * A season's wings share one halo: a cool enamel that sets off warm petals, and the left half of the
 * figure that goes round it (a tulip, a flame, a ginkgo leaf, a star).
 */
const HALOES = {
  spring: { enamel: '#54407e', motif: '0 -66, -8 -71, -8 -80!, -3 -76!, 0 -83' },
  summer: { enamel: '#1c625c', motif: '0 -66, -7 -66!, -7 -75, -1 -78, 0 -83' },
  autumn: { enamel: '#3a5634', motif: '0 -65, -1 -72, -9 -77!, -6 -82, 0 -82' },
  winter: { enamel: '#2a4c7e', motif: '0 -65, -1 -73, -8 -74!, -1 -75, 0 -83' },
};

/** @type {(inset: number) => string} */
const arch = (inset) => `M${inset} ${HEIGHT - inset}V${RADIUS}a${RADIUS - inset} ${RADIUS - inset} 0 0 1 ${WIDTH - 2 * inset} 0V${HEIGHT - inset}z`;

/** @type {(content: string) => string} */
const mirrored = (content) => el('g', { transform: `matrix(-1 0 0 1 ${WIDTH} 0)` }, content);

/**
 * A ring of tesserae is one dashed circle.
 * @type {(radius: number, width: number, colour: string, count: number, cover?: number) => string}
 */
function tesserae(radius, width, colour, count, cover = 0.8) {
  const pitch = (2 * Math.PI * radius) / count;
  const dashes = [cover, 1 - cover].map((share) => (pitch * share).toFixed(3)).join(' ');
  return el('circle', { r: radius, fill: 'none', stroke: colour, 'stroke-width': width, 'stroke-dasharray': dashes, 'stroke-linecap': 'butt' });
}

/** @type {(brush: Brush, tint: string) => string} */
function ground(brush, tint) {
  const { page, gilt } = brush.theme;
  const fill = brush.gradient('linear', { x2: 0, y2: HEIGHT }, [[0.2, tint], [1, mix(tint, page, 0.3)]]);
  // A damask of ogees, faint enough to read as cloth behind the plant.
  const ogees = el(
    'path',
    { d: 'M0 0C0 16 18 14 18 30S0 44 0 60M36 0C36 16 18 14 18 30S36 44 36 60', fill: 'none', stroke: gilt, 'stroke-width': 0.5 },
  );
  const tile = el('pattern', { x: 10, width: 36, height: 60, patternUnits: 'userSpaceOnUse' }, ogees, dots('18 0, 18 60, 0 30, 36 30', gilt, 2.4));
  return el('path', { d: arch(1), fill }) + el('path', { d: arch(9), fill: `url(${brush.define(tile)})`, opacity: 0.2, stroke: 'none' });
}

/**
 * Whiplash ribbons that stream down from the halo, and give the plant a symmetry to lean against.
 * @type {(brush: Brush) => string}
 */
function streamers(brush) {
  const { gilt } = brush.theme;
  const ribbons = [
    '-66 150, -98 220, -40 300, -50 370, -88 372, -86 334, -66 334, -68 350',
    '-74 140, -92 260, -88 420, -30 500, -48 580, -88 574, -84 536, -64 538, -68 554',
    '-84 400, -92 560, -84 620, -36 670, -48 740, -88 738, -84 700, -64 702, -68 718',
  ];
  const side = brush.part(ribbons.map((line) => wash(lance(line, 1.8), gilt)), dots('-71 350, -71 554, -71 718', gilt, 3.6));
  return el('g', { opacity: 0.5 }, pair(side, [RADIUS, 0]));
}

/** @type {(brush: Brush, season: Season, tint: string) => string} */
function halo(brush, season, tint) {
  const { enamel, motif } = HALOES[season];
  const { gilt, halo: [deep, middle, light] } = brush.theme;
  const disc = brush.gradient('radial', { cx: 0, cy: 0, r: 60 }, [[0.2, light], [0.75, middle], [1, mix(middle, deep, 0.6)]]);
  const figure = brush.part(brush.blade(symmetric(motif), { fill: middle, shadow: deep, vein: gilt }), dots('11.6 -73', light, 2.6));
  return el(
    'g',
    { transform: `translate(${RADIUS} ${RADIUS})`, stroke: gilt },
    el('circle', { r: 85, fill: mix(tint, enamel, 0.6) }),
    whorl(figure, 20),
    el('circle', { r: 64, fill: deep }),
    tesserae(61, 3.6, light, 72, 0.7),
    el('circle', { r: 58, fill: disc }),
    el('g', { opacity: 0.35 }, tesserae(42, 28, light, 60, 0.25)),
    tesserae(88, 1.6, gilt, 120, 0.4),
  );
}

/** @type {(brush: Brush, tint: string, jewel: import('./palette.mjs').Tone) => string} */
function foot(brush, tint, jewel) {
  const { gilt, page, halo: [, gold, light] } = brush.theme;
  const [deep, colour] = jewel;
  /** @type {(y: number, stroke: string, dashes: string) => string} */
  const course = (y, stroke, dashes) =>
    el('path', { d: `M-90.5 ${y}h182`, stroke, 'stroke-width': 4.6, 'stroke-dasharray': dashes, 'stroke-linecap': 'butt' });
  const scroll = brush.part(
    wash(lance('18 8, 36 18, 50 -4, 68 -17, 87 -10, 86 10, 70 13, 64 0, 73 -5, 77 1', 3.4), gilt),
    strokes(['21 -4, 30 -16, 44 -13, 42 -3, 34 -5, 36 -9', '44 5, 52 16, 64 14'], gilt, 0.9),
    dots('74 3, 56 6, 53 -13', colour, 4),
  );
  const petal = brush.petal(symmetric('0 0, -5 -8, -4 -13, 0 -16'), brush.pigment(jewel, 16));
  return el(
    'g',
    { transform: `translate(${RADIUS} ${FOOT_TOP + 29})`, stroke: gilt },
    el('path', { d: 'M-94-29H94v58H-94z', fill: mix(tint, page, 0.4) }),
    [-24, 24].flatMap((y) => [course(y, mix(deep, colour, 0.4), '4.8 1.7'), course(y, gold, '4.8 8.2')]),
    el('path', { d: 'M-94-19.5H94M-94 19.5H94', 'stroke-width': 0.6 }),
    pair(scroll),
    el('circle', { r: 24, fill: mix(tint, deep, 0.45), 'stroke-width': 1.2 }),
    tesserae(20.5, 3, gold, 26, 0.7),
    el('g', { 'stroke-width': 0.5 }, whorl(petal, 8, 22), whorl(petal, 8, 0, 0.75)),
    dots([ORIGIN], light, 5),
  );
}

/**
 * @param {Flower} flower
 * @param {Season} season
 * @param {'left' | 'right'} wing
 * @param {import('./palette.mjs').Theme} theme
 * @returns {string[]}
 */
export function panel(flower, season, wing, theme) {
  const brush = new Brush(theme, theme.glow(flower.jewel));
  const tint = flower.ground[theme.name];
  const opening = brush.define(el('clipPath', {}, el('path', { d: arch(6) })));
  const plant = el('g', { 'clip-path': `url(${opening})` }, flower.draw(brush));
  const picture = el(
    'g',
    { stroke: theme.line, 'stroke-width': 0.9, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' },
    ground(brush, tint),
    streamers(brush),
    halo(brush, season, tint),
    wing === 'left' ? plant : mirrored(plant),
    foot(brush, tint, flower.jewel),
    el('g', { fill: 'none', stroke: theme.gilt }, el('path', { d: arch(1), 'stroke-width': 1.8 }), el('path', { d: arch(6) })),
  );
  return [brush.definitions(), picture];
}
