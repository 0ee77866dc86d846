import { polar, seeded, times } from '../svg.mjs';
import { dots, oval, pair, put, scatter, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, lance, pointAt, sample, symmetric } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */
/** @typedef {import('./palette.mjs').Tone} Tone */

const [SNOW_SHADE, , SNOW] = TONES.snow;

/** @type {(seed: number) => string} */
function snowfall(seed) {
  const random = seeded(seed);
  return [2, 3.6].map((size) => dots(times(20, () => [14 + Math.round(random() * 172), 190 + Math.round(random() * 550)]), SNOW, size)).join('');
}

/** @type {Flower} */
const plum = {
  name: 'plum',
  ground: { night: '#171f38', day: '#d6dcd8' },
  jewel: TONES.rose,
  draw(brush) {
    const round = symmetric('0 0, -6 -9, -21 -24, -14 -43');
    /** @type {(tone: Tone, filament: string) => string} */
    const blossomIn = (tone, filament) =>
      brush.bloom(
        ORIGIN, 56,
        whorl(brush.petal(round, brush.pigment(tone, 42), { sheen: true }), 5),
        brush.stamens(22, 22, filament),
        dots([ORIGIN], TONES.sap[2], 7),
      );
    const [red, white] = [blossomIn(TONES.rose, SNOW), blossomIn(TONES.shell, TONES.rose[0])];
    const bud = brush.part(
      oval([0, -9], 7.5, 8, brush.pigment(TONES.rose, 16).fill),
      brush.blade(symmetric('0 2, -6 0, -8 -7!, -3 -4!, 0 -7'), brush.bark),
    );
    // An old plum grows in elbows, and throws straight young shoots from them.
    const trunk = '110 770, 100 720, 56 680, 48 664, 70 610, 118 560, 122 544, 90 490, 50 440, 46 424, 76 370, 118 320, 120 304, 86 240, 76 214, 102 130';
    const shoots = [
      '100 726, 150 680, 166 590', '52 670, 26 600, 28 510', '120 552, 160 490, 170 380',
      '48 432, 26 360, 34 250', '118 314, 156 270, 168 190', '80 226, 50 200, 36 150',
    ];
    return [
      snowfall(3),
      brush.contoured(shoots.map((shoot) => brush.stem(shoot, 6, 1, brush.bark)), brush.stem(trunk, 24, 6, brush.bark)),
      strokes([sample(24, (t) => pointAt(trunk, t * 0.9))], brush.theme.line, 0.7, 0.6),
      shoots.map((shoot) => sprout(bud, shoot, [0.6, 60, 1], [0.8, -60, 0.85], [1, 0, 0.7])).join(''),
      scatter(
        white, [58, 186, 20, 0.72], [56, 322, 0, [0.84, 0.76]], [144, 484, 30, 0.88], [52, 624, -10, 0.8],
        [152, 392, 50, [0.56, 0.42]], [36, 520, -40, [0.52, 0.4]],
      ),
      scatter(
        red, [102, 116, 8, 1.46], [142, 196, -20, [0.66, 0.56]], [120, 296, -16, 1.1], [72, 436, 14, 1.14],
        [112, 584, 40, 1], [140, 692, 0, [0.82, 0.72]],
      ),
    ];
  },
};

/** @type {Flower} */
const camellia = {
  name: 'camellia',
  ground: { night: '#1a2030', day: '#e4dfd6' },
  jewel: TONES.crimson,
  draw(brush) {
    const heartShaped = symmetric('0 0, -22 -16, -44 -46, -30 -74, -8 -76, 0 -71');
    const anthers = [
      ...times(14, (index) => polar(ORIGIN, 17, index * 25.7)),
      ...times(8, (index) => polar(ORIGIN, 9, index * 45)),
    ].map(([x, y]) => /** @type {import('../svg.mjs').Point} */ ([x, y * 0.6 - 14]));
    // The stamens stand fused in a crown.
    const crown = brush.part(
      brush.blade(symmetric('0 14, -12 13, -14 0, -18 -14!, 0 -22'), brush.pigment(TONES.ivory, 10)),
      strokes(sample(7, (t) => [[t * 20 - 10, 11], [t * 22 - 11, 0], [t * 30 - 15, -12]]), TONES.pollen[0], 0.6),
      dots(anthers, TONES.pollen[0], 6),
      dots(anthers, TONES.pollen[2], 4.2),
    );
    /** @type {(tone: Tone) => string} */
    const bloomIn = (tone) => {
      const petal = brush.petal(heartShaped, brush.pigment(tone, 74), { veins: 5 });
      return brush.bloom(
        ORIGIN, 98,
        whorl(petal, 5),
        brush.haze(ORIGIN, 72, tone[0], 0.7),
        whorl(petal, 5, 36, 0.74),
        brush.haze(ORIGIN, 50, tone[0], 0.6),
        whorl(petal, 3, 10, 0.48),
        put(crown, ORIGIN, 0, 1.1),
      );
    };
    const [red, pale] = [TONES.crimson, TONES.shell].map(bloomIn);
    const leaf = brush.petal(lance('0 0, -4 -34, 0 -58, 8 -76', 38, 0.4), brush.green, { ribs: 4, fold: true, sheen: true, teeth: 0.9 });
    const bud = brush.bloom(
      [0, -18], 38,
      brush.blade(symmetric('0 0, -20 -8, -18 -30, 0 -42'), brush.pigment(TONES.crimson, 38), { veins: 2 }),
      brush.blade(symmetric('0 3, -14 0, -17 -18!, -8 -15, -5 -10!, 0 -20'), brush.foliage(brush.theme.leaf, 20)),
    );
    const bough = '84 770, 130 660, 50 520, 130 360, 76 240, 102 126';
    return [
      snowfall(5),
      brush.contoured(
        ['104 690, 70 670, 58 630', '102 330, 146 310, 156 262', '84 520, 44 500, 38 460'].map((twig) => brush.stem(twig, 5, 3, brush.bark)),
        brush.stem(bough, 13, 5, brush.bark),
      ),
      sprout(
        leaf, bough, [0.02, -76, -1], [0.03, 44, 1], [0.14, 66, 0.95], [0.3, -50, -0.85], [0.3, 90, 0.95],
        [0.52, -80, -0.8], [0.56, 40, 0.95], [0.6, 80, 0.9], [0.8, -56, -0.9], [0.86, 74, 0.85],
        [0.88, -76, -0.9],
      ),
      scatter(bud, [156, 264, 14, 0.9], [38, 462, -10, 0.8]),
      scatter(pale, [74, 326, -18, [0.8, 0.74]], [62, 632, -24, [0.62, 0.56]]),
      scatter(red, [122, 496, 20, [0.84, 0.78]], [103, 124, 10, 1.04]),
    ];
  },
};

/** @type {Flower} */
const narcissus = {
  name: 'narcissus',
  ground: { night: '#142636', day: '#c8d6d2' },
  jewel: TONES.amber,
  draw(brush) {
    const tepal = brush.petal(symmetric('0 0, -14 -14, -30 -44, -14 -68, 0 -79'), brush.pigment(TONES.ivory, 62), { veins: 3, ruffle: 1 });
    const frill = sample(37, (t, index) => polar(ORIGIN, index % 2 ? 35 : 28, t * 360));
    const mouth = brush.part(brush.blade(frill, brush.pigment(TONES.pollen, 36)), brush.haze([0, 7], 22, TONES.amber[0], 0.6));
    const trumpet = brush.part(
      brush.blade(
        symmetric('0 14, -19 13, -19 -6, -28 -22!, 0 -30'),
        brush.pigment([TONES.amber[1], TONES.pollen[1], TONES.pollen[2]], 44),
        { veins: 5 },
      ),
      put(mouth, [0, -22], 0, [1, 0.74]),
      put(brush.part(brush.stamens(6, 8, TONES.pollen[2])), [0, -19]),
    );
    const open = brush.bloom(
      ORIGIN, 100,
      whorl(tepal, 3, 36),
      brush.haze(ORIGIN, 52, TONES.ivory[0], 0.6),
      whorl(tepal, 3, 96),
      put(trumpet, ORIGIN, 116),
    );
    const bud = brush.bloom(
      [0, -30], 40,
      brush.blade(lance('0 -6, 0 -34, 2 -60', 22, 0.55), brush.pigment([TONES.sap[1], TONES.pollen[2], SNOW], 56), { veins: 2 }),
      brush.blade(lance('0 8, -10 -12, -14 -40', 10), brush.pigment(TONES.amber, 20)),
    );
    return [
      snowfall(7),
      brush.strap('70 770, 20 560, 44 380, 18 230', 15, brush.farTall),
      brush.strap('120 770, 184 600, 156 440, 186 340', 15, brush.farTall),
      brush.strap('90 770, 70 600, 20 500, 14 420', 14, brush.farTall),
      brush.stalk('104 770, 140 520, 100 330, 110 230, 136 232', 5, bud, 0.9),
      brush.stem('92 770, 60 540, 110 340, 80 200, 100 124', 7, 5), put(open, [100, 122], -6, 1.06),
      brush.stem('86 770, 104 560, 70 420, 78 330', 6, 4), put(open, [78, 330], 10, -0.82),
      brush.stem('104 770, 100 620, 124 480', 6, 4), put(open, [124, 480], 14, 0.8),
      brush.strap('108 780, 130 650, 168 560, 190 590, 178 660', 16),
      brush.strap('78 780, 60 640, 40 540, 52 430', 17),
      brush.strap('102 780, 116 690, 140 640, 136 570', 16),
      brush.strap('76 780, 56 700, 20 660, 10 700, 24 736', 14),
      brush.stem('90 770, 90 690, 68 616', 5, 4), put(open, [68, 616], -10, -0.62),
      brush.strap('116 780, 140 710, 172 690, 184 728', 13),
    ];
  },
};

/** @type {Flower} */
const snowdrop = {
  name: 'snowdrop',
  ground: { night: '#16233c', day: '#c3d2d8' },
  jewel: TONES.snow,
  draw(brush) {
    const white = brush.pigment(TONES.snow, 76);
    const wing = brush.petal('0 -14, -12 -36, -20 -72, -38 -100, -58 -108!, -64 -78, -48 -44, -18 -24, 0 -14', white, { veins: 3 });
    const ovary = brush.blade(symmetric('0 2, -10 -2, -12 -16, -6 -23'), brush.pigment(TONES.sap, 24), { sheen: true });
    const drop = brush.petal(symmetric('0 -16, -10 -34, -26 -72, -14 -100, 0 -110'), white, { veins: 3 });
    // The green chevron on the inner cup is the snowdrop's signature.
    const cup = brush.blade(
      symmetric('0 -16, -14 -30, -21 -72, -10 -82, 0 -74'),
      white, { veins: 3 },
    ) + wash(symmetric('0 -63, -7 -66, -14 -73, -9 -78, 0 -70'), TONES.sap[1]);
    const open = brush.bloom([0, -62], 88, put(drop, ORIGIN, 0, [0.9, 1.08]), brush.haze([0, -66], 26, TONES.snow[0], 0.7), cup, pair(wing), ovary);
    const closed = brush.bloom([0, -60], 62, scatter(drop, [0, 0, -6, 0.96], [0, 0, 6, 0.96], [0, 0, 0, [0.8, 1]]), ovary);
    const spathe = brush.petal(lance('0 4, -2 -20, 14 -40', 8), brush.pigment(TONES.sap, 34), { fold: true });
    /** @type {(scape: string, pedicel: string, head: string, scale: number) => string} */
    const nodding = (scape, pedicel, head, scale) =>
      brush.stem(scape, 7, 4) + brush.stalk(pedicel, 4.6, head, scale) + sprout(spathe, scape, [1, 0, scale]);
    /** @type {(outline: string, crest: number) => string} */
    const drift = (outline, crest) =>
      brush.blade(outline, { ...white, fill: brush.gradient('linear', { x2: 0, y1: crest, y2: crest + 34 }, [[0, SNOW], [1, SNOW_SHADE]]) });
    return [
      snowfall(11),
      brush.strap('120 770, 184 600, 156 460, 184 360', 18, brush.farTall),
      brush.strap('70 770, 14 620, 40 500, 16 400', 18, brush.farTall),
      brush.strap('100 770, 120 560, 90 440, 110 340', 18, brush.farTall),
      nodding('80 770, 70 520, 14 300, 24 130, 56 74', '56 74, 76 42, 104 44, 104 76', open, 1.14),
      nodding('92 770, 86 520, 56 340, 82 262', '82 262, 98 232, 124 236, 125 268', open, 0.92),
      nodding('108 770, 140 600, 140 480, 112 428', '112 428, 96 400, 74 406, 73 436', open, 0.84),
      brush.strap('86 780, 70 660, 30 590, 10 620, 18 670', 19),
      brush.strap('96 780, 104 690, 76 620, 84 550', 21),
      nodding('104 770, 108 660, 112 590, 128 560', '128 560, 140 540, 160 546, 158 570', closed, 0.8),
      brush.strap('110 780, 130 700, 168 660, 186 700', 18),
      drift('0 770, 0 730!, 40 712, 90 748, 150 722, 200 738!, 200 770', 718),
      drift('0 770, 0 750!, 60 732, 130 756, 200 742!, 200 770', 738),
    ];
  },
};

export const winter = [plum, camellia, narcissus, snowdrop];
