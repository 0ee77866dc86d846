import { polar, seeded, times } from '../svg.mjs';
import { dots, oval, put, scatter, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, lance, pointAt, sample, symmetric } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */
/** @typedef {import('./palette.mjs').Tone} Tone */

const [, SNOW_SHADE, SNOW] = TONES.snow;

/** @type {(seed: number) => string} */
function snowfall(seed) {
  const random = seeded(seed);
  return [2, 3.6].map((size) => dots(times(20, () => [14 + Math.round(random() * 172), 190 + Math.round(random() * 550)]), SNOW, size)).join('');
}

/** @type {Flower} */
const plum = {
  name: 'plum',
  ground: { night: '#171f38', day: '#dcdedd' },
  jewel: TONES.rose,
  draw(brush) {
    const round = symmetric('0 0, -14 -8, -25 -24, -14 -41, 0 -41.5').filter(([x, y]) => x !== 0 || y === 0);
    /** @type {(tone: Tone, filament: string) => string} */
    const blossomIn = (tone, filament) =>
      brush.bloom(ORIGIN, 56, whorl(brush.petal(round, brush.pigment(tone, 42), { sheen: true }), 5), brush.stamens(22, 22, filament), dots([ORIGIN], TONES.sap[2], 7));
    const [red, white] = [blossomIn(TONES.rose, SNOW), blossomIn(TONES.shell, TONES.rose[0])];
    const bud = brush.part(oval([0, -9], 7.5, 8, brush.pigment(TONES.rose, 16).fill), brush.blade(symmetric('0 2, -6 0, -8 -7!, -3 -4!, 0 -7'), brush.bark));
    // An old plum grows in elbows, and throws straight young shoots from them.
    const trunk = '110 770, 100 720, 56 680, 48 664, 70 610, 118 560, 122 544, 90 490, 50 440, 46 424, 76 370, 118 320, 120 304, 86 240, 76 214, 102 130';
    const shoots = ['100 726, 150 680, 166 590', '52 670, 26 600, 28 510', '120 552, 160 490, 170 380', '48 432, 26 360, 34 250', '118 314, 156 270, 168 190', '80 226, 50 200, 36 150'];
    return [
      snowfall(3),
      brush.contoured(shoots.map((shoot) => brush.stem(shoot, 6, 1, brush.bark)), brush.stem(trunk, 24, 6, brush.bark)),
      strokes([sample(24, (t) => pointAt(trunk, t * 0.9))], brush.theme.line, 0.7, 0.6),
      shoots.map((shoot) => sprout(bud, shoot, [0.6, 60, 1], [0.8, -60, 0.85], [1, 0, 0.7])).join(''),
      scatter(white, [58, 186, 20, 0.72], [62, 318, 0, [0.7, 0.62]], [140, 492, 30, 0.76], [60, 620, -10, 0.66]),
      scatter(red, [104, 116, 8, 1.4], [142, 196, -20, [0.66, 0.56]], [118, 300, -16, 0.98], [68, 440, 14, 1], [108, 580, 40, 0.86], [140, 690, 0, [0.7, 0.6]]),
    ];
  },
};

/** @type {Flower} */
const camellia = {
  name: 'camellia',
  ground: { night: '#1a2030', day: '#e4dfd6' },
  jewel: TONES.crimson,
  draw(brush) {
    const heartShaped = symmetric('0 0, -26 -14, -46 -46, -30 -72, -8 -73, 0 -68');
    const anthers = [...times(14, (index) => polar(ORIGIN, 17, index * 25.7)), ...times(8, (index) => polar(ORIGIN, 9, index * 45))].map(([x, y]) => /** @type {import('../svg.mjs').Point} */ ([x, y * 0.6 - 14]));
    // The stamens stand fused in a crown.
    const crown = brush.part(brush.blade(symmetric('0 14, -12 13, -14 0, -18 -14!, 0 -22'), brush.pigment(TONES.ivory, 10)), strokes(sample(7, (t) => [[t * 20 - 10, 11], [t * 22 - 11, 0], [t * 30 - 15, -12]]), TONES.pollen[0], 0.6), dots(anthers, TONES.pollen[0], 6), dots(anthers, TONES.pollen[2], 4.2));
    /** @type {(tone: Tone) => string} */
    const bloomIn = (tone) => {
      const petal = brush.petal(heartShaped, brush.pigment(tone, 74), { veins: 5 });
      return brush.bloom(ORIGIN, 98, whorl(petal, 5), whorl(petal, 5, 36, 0.76), whorl(petal, 3, 10, 0.48), put(crown, ORIGIN, 0, 1.1));
    };
    const [red, pale] = [TONES.crimson, TONES.shell].map(bloomIn);
    const leaf = brush.petal(lance('0 0, -4 -34, 0 -58, 8 -76', 38, 0.4), brush.green, { ribs: 4, fold: true, sheen: true, teeth: 0.9 });
    const bud = brush.bloom([0, -18], 38, brush.blade(symmetric('0 0, -20 -8, -18 -30, 0 -42'), brush.pigment(TONES.crimson, 38), { veins: 2 }), brush.blade(symmetric('0 3, -14 0, -17 -18!, -8 -15, -5 -10!, 0 -20'), brush.foliage(brush.theme.leaf, 20)));
    const bough = '84 770, 130 660, 50 520, 130 360, 76 240, 102 126';
    return [
      snowfall(5),
      brush.contoured(['104 690, 70 670, 58 630', '102 330, 146 310, 156 262', '84 520, 44 500, 38 460'].map((twig) => brush.stem(twig, 5, 3, brush.bark)), brush.stem(bough, 13, 5, brush.bark)),
      sprout(leaf, bough, [0.02, -76, -1], [0.03, 44, 1], [0.14, 66, 0.95], [0.3, -50, -0.85], [0.3, 90, 0.95], [0.52, -80, -0.8], [0.56, 40, 0.95], [0.6, 80, 0.9], [0.8, -56, -0.9], [0.86, 74, 0.85], [0.88, -76, -0.9]),
      scatter(bud, [156, 264, 14, 0.9], [38, 462, -10, 0.8]),
      scatter(pale, [74, 326, -18, [0.8, 0.74]], [62, 632, -24, [0.62, 0.56]]),
      scatter(red, [122, 496, 20, [0.84, 0.78]], [103, 124, 10, 1.04]),
    ];
  },
};

/** @type {Flower} */
const narcissus = {
  name: 'narcissus',
  ground: { night: '#142636', day: '#d3dcd8' },
  jewel: TONES.pollen,
  draw(brush) {
    const tepal = brush.petal(symmetric('0 0, -18 -14, -30 -44, -12 -68, 0 -78'), brush.pigment(TONES.ivory, 62), { veins: 5 });
    const frill = sample(37, (t, index) => polar(ORIGIN, index % 2 ? 29 : 23, t * 360));
    const mouth = brush.part(brush.blade(frill, brush.pigment([TONES.amber[0], TONES.amber[1], TONES.pollen[2]], 29)), brush.stamens(6, 9, TONES.pollen[2]));
    const trumpet = brush.blade(symmetric('0 12, -16 10, -17 -10, -24 -26!, 0 -30'), brush.pigment(TONES.pollen, 30), { veins: 5 }) + put(mouth, [0, -26], 0, [1, 0.72]);
    const open = brush.bloom(ORIGIN, 100, whorl(tepal, 3, 36), whorl(tepal, 3, 96), put(brush.part(trumpet), ORIGIN, 104));
    const bud = brush.bloom([0, -30], 40, brush.blade(lance('0 -6, 0 -34, 2 -60', 22, 0.55), brush.pigment([TONES.sap[1], TONES.pollen[2], SNOW], 56), { veins: 2 }), brush.blade(lance('0 8, -10 -12, -14 -40', 10), brush.pigment(TONES.amber, 20)));
    return [
      snowfall(7),
      brush.strap('70 770, 20 560, 44 380, 18 230', 15, brush.farTall), brush.strap('120 770, 184 600, 156 440, 186 340', 15, brush.farTall), brush.strap('90 770, 70 600, 20 500, 14 420', 14, brush.farTall),
      brush.stalk('104 770, 140 520, 100 330, 110 230, 136 232', 5, bud, 0.9),
      brush.stem('92 770, 60 540, 110 340, 80 200, 100 124', 7, 5), put(open, [100, 122], -6, 1.06),
      brush.stem('86 770, 104 560, 70 420, 78 330', 6, 4), put(open, [78, 330], 10, -0.82),
      brush.stem('104 770, 100 620, 124 480', 6, 4), put(open, [124, 480], 14, 0.8),
      brush.strap('108 780, 130 650, 168 560, 190 590, 178 660', 16), brush.strap('78 780, 60 640, 40 540, 52 430', 17),
      brush.strap('102 780, 116 690, 140 640, 136 570', 16), brush.strap('76 780, 56 700, 20 660, 10 700, 24 736', 14),
      brush.stem('90 770, 90 690, 68 616', 5, 4), put(open, [68, 616], -10, -0.62),
      brush.strap('116 780, 140 710, 172 690, 184 728', 13),
    ];
  },
};

/** @type {Flower} */
const snowdrop = {
  name: 'snowdrop',
  ground: { night: '#16233c', day: '#cfdade' },
  jewel: TONES.snow,
  draw(brush) {
    const white = brush.pigment(TONES.snow, 76);
    const wing = brush.petal('0 -14, -10 -36, -12 -76, -30 -104, -48 -110!, -60 -84, -48 -46, -20 -22, 0 -14', white, { veins: 3 });
    const ovary = brush.blade(symmetric('0 2, -10 -2, -12 -16, -6 -23'), brush.pigment(TONES.sap, 24), { sheen: true });
    const drop = brush.petal(symmetric('0 -16, -10 -34, -26 -72, -14 -100, 0 -110'), white, { veins: 3 });
    // The green chevron on the inner cup is the snowdrop's signature.
    const cup = brush.blade(symmetric('0 -16, -14 -30, -21 -72, -10 -82, 0 -74'), white, { veins: 3 }) + wash(symmetric('0 -56, -10 -58, -15 -72, -8 -76, 0 -67'), TONES.sap[1]);
    const open = brush.bloom([0, -62], 88, put(drop, ORIGIN, 0, [1.15, 1.06]), cup, put(wing), put(wing, ORIGIN, 0, -1), ovary);
    const closed = brush.bloom([0, -60], 62, scatter(drop, [0, 0, -6, 0.96], [0, 0, 6, 0.96], [0, 0, 0, [0.8, 1]]), ovary);
    /** @type {(scape: string, pedicel: string, head: string, scale: number) => string} */
    const nodding = (scape, pedicel, head, scale) =>
      brush.stem(scape, 7, 4) + brush.stalk(pedicel, 3.4, head, scale) + sprout(brush.petal(lance('0 4, -2 -20, 14 -40', 8), brush.green, { fold: true }), scape, [1, 0, scale]);
    const drift = { fill: SNOW_SHADE, shadow: SNOW_SHADE, vein: SNOW };
    return [
      snowfall(11),
      brush.strap('120 770, 184 600, 156 460, 184 360', 18, brush.farTall), brush.strap('70 770, 14 620, 40 500, 16 400', 18, brush.farTall), brush.strap('100 770, 120 560, 90 440, 110 340', 18, brush.farTall),
      nodding('80 770, 70 520, 14 300, 24 130, 56 74', '56 74, 76 42, 106 44, 108 76', open, 1.12),
      nodding('92 770, 86 520, 56 340, 82 262', '82 262, 98 232, 128 236, 130 268', open, 0.92),
      nodding('108 770, 140 600, 140 480, 112 428', '112 428, 96 400, 70 406, 68 436', open, 0.84),
      brush.strap('86 780, 70 660, 30 590, 10 620, 18 670', 19), brush.strap('96 780, 104 690, 76 620, 84 550', 21),
      nodding('104 770, 108 660, 112 590, 128 560', '128 560, 140 540, 160 546, 160 570', closed, 0.66),
      brush.strap('110 780, 130 700, 168 660, 186 700', 18),
      brush.blade('0 770, 0 730!, 40 712, 90 748, 150 722, 200 738!, 200 770', drift),
      brush.blade('0 770, 0 750!, 60 732, 130 756, 200 742!, 200 770', { ...drift, fill: SNOW }),
    ];
  },
};

export const winter = [plum, camellia, narcissus, snowdrop];
