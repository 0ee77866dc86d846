import { polar, seeded, times } from '../svg.mjs';
import { dots, put, scatter, spiral, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, lance, ribbon, symmetric } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */
/** @typedef {import('./palette.mjs').Tone} Tone */

/** @type {Flower} */
const chrysanthemum = {
  name: 'chrysanthemum',
  ground: { night: '#2a1626', day: '#e8d8cc' },
  jewel: TONES.amber,
  draw(brush) {
    const paint = brush.pigment(TONES.amber, 74);
    /** @type {(spine: string, width: number) => string} */
    const floret = (spine, width) => brush.petal(lance(spine, width, 0.68), paint, { veins: 1 });
    const quill = floret('0 0, 10 -36, 10 -76, -8 -90, -17 -76, -8 -72', 8);
    const claw = floret('0 0, 14 -26, 14 -58, -10 -72', 14);
    const random = seeded(9);
    // Every floret curls towards the crown, so those on the left are the mirror of those on the right.
    /** @type {(part: string, turn: number, scale: number, drop: number) => string} */
    const curled = (part, turn, scale, drop) => put(part, [0, drop], turn, turn < 180 ? scale : -scale);
    const open = brush.bloom(
      ORIGIN, 106,
      spiral(26, (turn) => curled(quill, turn, 0.82 + random() * 0.2, 0)),
      spiral(54, (turn, depth) => curled(claw, turn, 1 - 0.78 * depth ** 1.3, -16 * depth)),
    );
    const leaf = brush.petal(
      symmetric('0 0, -2 -14, -22 -14, -34 -32!, -22 -36, -11 -32!, -28 -44, -28 -60!, -16 -58, -8 -52!, -15 -68, 0 -82'),
      brush.green,
    );
    const veined = brush.part(put(leaf), strokes(['0 0, 0 -40, 0 -76', '0 -16, -14 -20, -28 -30', '0 -16, 14 -20, 28 -30', '0 -34, -14 -42, -24 -56', '0 -34, 14 -42, 24 -56'], brush.theme.leafVein, 0.7, 0.7));
    const bud = brush.bloom([0, -20], 46, [40, 22, 4].map((turn) => scatter(claw, [0, 0, turn, 0.58], [0, 0, -turn, -0.58])), brush.blade(symmetric('0 4, -12 0, -16 -12!, -7 -8!, 0 -15'), brush.green));
    const stem = '86 770, 60 580, 140 380, 84 240, 102 124';
    return [
      brush.stalk('116 400, 160 340, 150 290, 158 262', 4, bud, 0.9),
      brush.stalk('80 600, 40 550, 38 494', 4, bud, 0.75),
      sprout(veined, stem, [0.01, -50, 1], [0.01, 66, 1.15], [0.12, -36, 0.95], [0.14, 62, 1.1], [0.24, -50, 0.8], [0.42, -70, 0.85], [0.48, 44, 0.9], [0.76, -50, 0.85], [0.8, 54, 0.7]),
      brush.stalk(stem, 7, open, 1),
      brush.stalk('100 770, 120 560, 70 440, 78 340', 5.5, open, -0.8),
      brush.stalk('110 770, 96 660, 126 540', 5, open, 0.72),
      scatter(veined, [106, 756, 14, 0.95]),
    ];
  },
};

/** @type {Flower} */
const maple = {
  name: 'maple',
  ground: { night: '#15242e', day: '#dfe0cf' },
  jewel: TONES.scarlet,
  draw(brush) {
    const lobes = [[-124, 34], [-80, 56], [-39, 72], [0, 82], [39, 72], [80, 56], [124, 34]];
    const outline = lobes.flatMap(([turn, length]) => {
      const [sinus, tip] = [polar(ORIGIN, length * 0.34, turn - 20), polar(ORIGIN, length, turn + 2)];
      const [shoulders, necks] = [[0.58, 17], [0.8, 3]].map(([share, spread]) => [-1, 1].map((side) => polar(ORIGIN, length * share, turn + side * spread)));
      return [sinus, sinus, shoulders[0], necks[0], tip, tip, necks[1], shoulders[1]];
    });
    const ribs = lobes.map(([turn, length]) => [ORIGIN, polar(ORIGIN, length / 2, turn - 1), polar(ORIGIN, length * 0.9, turn + 1)]);
    /** @type {(tone: Tone) => string} */
    const leafIn = ([deep, middle, light]) => {
      // A turning leaf keeps its gold longest around the stalk.
      const paint = brush.pigment([light, middle, deep], 96);
      const creases = lobes.map(([turn, length]) => wash([ORIGIN, polar(ORIGIN, length * 0.6, turn + 24), polar(ORIGIN, length * 0.92, turn + 1)], deep, 0.3));
      return brush.bloom([0, -20], 76, strokes(['0 0, 0 20, -8 40'], brush.theme.line, 1.8), brush.blade([ORIGIN, ...outline, ORIGIN], paint), creases, strokes(ribs, TONES.pollen[2], 0.8, 0.8));
    };
    const [red, flame, gold] = [TONES.crimson, TONES.scarlet, TONES.amber].map(leafIn);
    const wing = brush.petal('0 0, 8 -2, 24 8, 32 28, 20 30, 12 12, 0 6', brush.pigment(TONES.coral, 32), { veins: 3 });
    const samara = brush.part(strokes(['0 0, 2 -18, -4 -36'], brush.theme.line, 1.2), put(wing), put(wing, ORIGIN, 0, -1));
    const branches = ['32 290, 70 240, 130 230, 152 250', '38 450, 60 380, 120 380, 140 410', '40 620, 60 540, 110 530, 126 560'];
    return [
      brush.contoured(branches.map((line) => brush.stem(line, 6, 2, brush.bark)), brush.stem('60 770, 72 690, 14 590, 60 450, 14 310, 56 220, 92 176', 18, 3, brush.bark)),
      scatter(samara, [152, 330, 0, 0.8], [160, 506, -8, 0.75]),
      scatter(gold, [146, 262, 140, 0.62], [62, 408, -150, 0.7], [128, 578, 156, 0.78], [42, 200, -70, 0.42]),
      scatter(red, [80, 282, 186, 0.88], [74, 540, -164, 0.8], [150, 716, 60, 0.46]),
      scatter(flame, [126, 416, 154, 0.88], [74, 672, 170, 0.7], [102, 140, 10, 1.3]),
    ];
  },
};

/** @type {Flower} */
const dahlia = {
  name: 'dahlia',
  ground: { night: '#1e1834', day: '#e6dccb' },
  jewel: TONES.coral,
  draw(brush) {
    /** @type {(tone: Tone) => string} */
    const floretIn = (tone) => {
      const paint = brush.pigment(tone, 78);
      // The hollow of the quill, where the floret's margins roll inwards.
      return brush.part(brush.blade(symmetric('0 0, -12 -30, -18 -56, -8 -70, 0 -78'), paint), wash(symmetric('0 -34, -9 -54, -5 -64, 0 -72'), paint.shadow, 0.32));
    };
    // Thirteen florets a ring, each ring half a step round: the spirals of the real head, at a tenth of the bytes.
    /** @type {(tone: Tone) => string} */
    const headIn = (tone) => {
      const ring = brush.part(whorl(floretIn(tone), 13));
      return brush.bloom(ORIGIN, 102, [1, 0.87, 0.73, 0.59, 0.45, 0.33, 0.22, 0.13].map((scale, index) => put(ring, [0, -index], index * 13.85, scale)), dots('0 -7', TONES.pollen[1], 6));
    };
    const [coral, wine] = [TONES.coral, TONES.rose].map(headIn);
    const leaflet = brush.petal(lance('0 0, -4 -30, 6 -64', 32, 0.4), brush.foliage(brush.theme.leaf, 62), { ribs: 4, teeth: 2.2, fold: true });
    const leaf = brush.part(strokes(['0 0, -2 -16, 0 -34'], brush.theme.line, 1.6), scatter(leaflet, [0, -22, -58, -0.7], [0, -22, 58, 0.7], [0, -32, 0, 1]));
    const sepal = brush.petal(lance('0 0, 10 2, 22 10', 8), brush.green);
    const bud = brush.bloom([0, -12], 36, [-34, 34, -16, 16, 0].map((turn) => put(floretIn(TONES.coral), ORIGIN, turn, 0.42)), put(sepal), put(sepal, ORIGIN, 0, -1), brush.blade(symmetric('0 3, -14 -2, -15 -16!, -6 -10!, 0 -18'), brush.green));
    const stem = '90 770, 120 600, 60 420, 112 250, 103 124';
    return [
      brush.stalk('90 330, 50 300, 42 250', 4, bud),
      brush.stalk('100 600, 150 560, 160 490', 4, bud, 0.95),
      sprout(leaf, stem, [0, -56, -0.95], [0.02, 44, 1], [0.14, -50, -0.85], [0.46, -36, -0.7], [0.46, 70, 0.8], [0.76, 46, 0.78]),
      brush.stalk(stem, 7, coral, 1.02),
      brush.stalk('84 770, 60 560, 110 420, 122 330', 5.5, wine, [0.82, 0.76]),
      brush.stalk('104 770, 100 620, 72 498', 5, coral, 0.76),
      brush.stalk('96 770, 106 700, 136 640', 4.5, wine, [0.58, 0.5]),
    ];
  },
};

/** @type {Flower} */
const bellflower = {
  name: 'bellflower',
  ground: { night: '#14262a', day: '#ebe0cd' },
  jewel: TONES.bluebell,
  draw(brush) {
    const paint = brush.pigment(TONES.bluebell, 78);
    const calyx = brush.blade(symmetric('0 4, -10 0, -14 -8, -24 -14!, -12 -14, -6 -9!, 0 -24'), brush.foliage(brush.theme.leaf, 22));
    const bell = brush.bloom(
      [0, -42], 66,
      brush.blade(symmetric('0 -40, -30 -58, -24 -86!, -8 -78, 0 -72'), brush.pigment(TONES.violet, 130)),
      strokes(['0 -50, 0 -70, 2 -90'], TONES.pollen[2], 2.4), dots('2 -91, -1 -93, 5 -93', TONES.pollen[1], 4),
      brush.blade(symmetric('0 0, -22 -2, -26 -32, -24 -56, -44 -72!, -26 -74, -14 -62!, -8 -74, 0 -82'), paint),
      strokes(['0 -6, 0 -40, 0 -78', '-4 -6, -20 -20, -16 -56, -36 -70', '4 -6, 20 -20, 16 -56, 36 -70'], paint.vein, 0.7, 0.55),
      wash(lance('-8 -10, -16 -30, -10 -60', 7), TONES.bluebell[2], 0.5), calyx,
    );
    const lobe = brush.petal(symmetric('0 0, -14 -18, -26 -35!, -24 -54, -6 -64, 0 -76'), brush.pigment(TONES.bluebell, 72), { veins: 5 });
    const stigma = brush.petal(lance('0 0, -3 -9, 3 -17', 5), brush.pigment(TONES.pollen, 10));
    const star = brush.bloom(ORIGIN, 98, whorl(lobe, 5), whorl(brush.part(wash(lance('0 0, 0 -16, 0 -40', 12), TONES.lilac[2], 0.55)), 5), whorl(stigma, 5, 36));
    const bud = brush.part(brush.contoured(brush.blade(symmetric('0 0, -16 -12, -20 -34, -6 -44, 0 -52'), brush.pigment(TONES.bluebell, 52), { veins: 3 }), calyx));
    const leaf = brush.petal(ribbon('0 0, -6 -30, 2 -60, 20 -82', (t) => 24 * Math.sin(Math.PI * t ** 0.7)), brush.green, { ribs: 4, teeth: 1.6, fold: true });
    const stem = '96 770, 70 620, 122 460, 76 280, 102 120';
    return [
      brush.strap('80 770, 20 690, 36 610, 18 560', 18, brush.farTall), brush.strap('110 770, 176 700, 160 640, 186 590', 18, brush.farTall),
      sprout(leaf, stem, ...times(8, (index) => /** @type {import('./brush.mjs').Node} */ ([index * 0.1, index % 2 ? -32 : 32, (index % 2 ? -1 : 1) * (1.1 - index * 0.05)]))),
      scatter(leaf, [90, 764, -36, -1.05]),
      brush.stalk('90 260, 70 196, 40 190, 36 216', 3, bud, 0.66),
      brush.stalk('92 300, 104 210, 142 204, 146 244', 3.6, bell, 0.95),
      brush.stalk('102 400, 96 306, 60 296, 56 334', 3.6, bell, -1),
      brush.stalk('100 500, 112 402, 142 396, 146 432', 3.6, bell, 0.98),
      brush.stalk('88 600, 92 500, 58 488, 54 526', 3.6, bell, -0.9),
      brush.stalk('86 690, 100 590, 136 578, 142 610', 3.4, bell, 0.8),
      brush.stalk(stem, 7, star, 1.04),
    ];
  },
};

export const autumn = [chrysanthemum, maple, dahlia, bellflower];
