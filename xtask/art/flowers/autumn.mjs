import { polar } from '../svg.mjs';
import { alternate, dots, pair, put, scatter, spiral, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, lance, symmetric } from './curves.mjs';
import { TONES, mix } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */
/** @typedef {import('./palette.mjs').Tone} Tone */

/** @type {Flower} */
const chrysanthemum = {
  name: 'chrysanthemum',
  ground: { night: '#2a1626', day: '#e8d8cc' },
  jewel: TONES.amber,
  draw(brush) {
    /** @type {(tone: Tone, spine: string, width: number) => string} */
    const floret = (tone, spine, width) => brush.petal(lance(spine, width, 0.7), brush.pigment(tone, 76), { veins: 1 });
    /** @type {(tone: Tone) => string} */
    const clawIn = (tone) => floret(tone, '0 0, 12 -26, 14 -58, -6 -76', 15);
    // A ball of florets that curl to the crown, over a skirt of long ones that hook outwards.
    /** @type {(tone: Tone) => string} */
    const headIn = (tone) => {
      const [claw, hook] = [clawIn(tone), floret(tone, '0 0, 6 -30, 12 -66, -2 -84, -14 -74', 11)];
      const fan = brush.part([[-4, 1], [12, 1], [28, 0.98], [45, 0.93], [62, 0.86]].map(([turn, scale]) => pair(claw, ORIGIN, turn, scale)));
      return brush.bloom(
        ORIGIN, 106,
        [[172, 0.8], [152, 0.9], [132, 0.86], [114, 0.98], [96, 0.94], [78, 0.98], [60, 1]].map(([turn, scale]) => pair(hook, [0, 12], turn, scale)),
        [164, 140, 118, 98, 80].map((turn) => pair(claw, [0, 14], turn, 0.72)),
        put(claw, [-5, 10], 0, 1.04),
        [[10, 1.08], [12, 0.86], [16, 0.66], [24, 0.5]].map(
          ([drop, scale]) => brush.haze([0, drop - 30 * scale], 46 * scale, tone[0], 0.9) + put(fan, [0, drop], 0, scale),
        ),
        scatter(claw, [-2, 30, -4, 0.44], [2, 30, 4, -0.4]),
      );
    };
    const [gold, pale] = [TONES.amber, TONES.blush].map(headIn);
    const leaf = brush.petal(
      symmetric('0 0, -2 -14, -22 -14, -34 -32!, -22 -36, -11 -32!, -28 -44, -28 -60!, -16 -58, -8 -52!, -15 -68, 0 -82'),
      brush.green,
    );
    const veined = brush.part(
      put(leaf),
      strokes(
        ['0 0, 0 -40, 0 -76', '0 -16, -14 -20, -28 -30', '0 -16, 14 -20, 28 -30', '0 -34, -14 -42, -24 -56', '0 -34, 14 -42, 24 -56'],
        brush.theme.leafVein, 0.7, 0.7,
      ),
    );
    const bud = brush.bloom(
      [0, -20], 46,
      [-10, 6, 24].map((turn) => pair(clawIn(TONES.amber), ORIGIN, turn, 0.58)),
      brush.blade(symmetric('0 4, -12 0, -16 -12!, -7 -8!, 0 -15'), brush.green),
    );
    const stem = '86 770, 60 580, 140 380, 84 240, 102 124';
    return [
      brush.stalk('116 400, 160 340, 150 290, 158 262', 4, bud, 0.9),
      brush.stalk('80 600, 40 550, 38 494', 4, bud, 0.75),
      sprout(
        veined, stem, [0.01, -50, 1], [0.01, 66, 1.15], [0.1, -36, 0.95], [0.1, 72, 1.25], [0.18, -30, 0.8],
        [0.42, -70, 0.85], [0.48, 44, 0.9], [0.76, -50, 0.85], [0.8, 54, 0.7],
      ),
      brush.stalk(stem, 7, gold, 1),
      brush.stalk('100 770, 120 560, 70 440, 80 340', 5.5, pale, -0.82),
      brush.stalk('110 770, 108 660, 122 540', 5, gold, 0.78),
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
    /** Each lobe as [turn, length]. */
    const lobes = [[-124, 34], [-80, 56], [-39, 72], [0, 82], [39, 72], [80, 56], [124, 34]];
    const outline = lobes.flatMap(([turn, length]) => {
      const [sinus, tip] = [polar(ORIGIN, length * 0.4, turn - 20), polar(ORIGIN, length, turn + 2)];
      const [shoulders, necks] = [[0.6, 19], [0.82, 4]].map(([share, spread]) =>
        [-1, 1].map((side) => polar(ORIGIN, length * share, turn + side * spread)),
      );
      return [sinus, sinus, shoulders[0], necks[0], tip, tip, necks[1], shoulders[1]];
    });
    const ribs = lobes.map(([turn, length]) => [ORIGIN, polar(ORIGIN, length / 2, turn - 1), polar(ORIGIN, length * 0.9, turn + 1)]);
    const shape = [ORIGIN, ...outline, ORIGIN];
    /** @type {(tone: Tone) => string} */
    const leafIn = ([deep, middle, light]) => {
      // A turning leaf keeps its gold longest around the stalk.
      const paint = brush.pigment([light, middle, deep], 96);
      const creases = lobes.map(([turn, length]) => wash(
        [ORIGIN, polar(ORIGIN, length * 0.6, turn + 24), polar(ORIGIN, length * 0.92, turn + 1)],
        deep, 0.3,
      ));
      return brush.bloom(
        [0, -20], 76,
        strokes(['0 0, 0 20, -8 40'], brush.theme.line, 1.8),
        brush.blade(shape, paint),
        creases,
        strokes(ribs, TONES.pollen[2], 0.8, 0.8),
      );
    };
    const [red, flame, gold] = [TONES.crimson, TONES.scarlet, TONES.amber].map(leafIn);
    const distant = brush.part(wash(shape, mix(maple.ground[brush.theme.name], TONES.scarlet[1], 0.26)));
    const wing = brush.petal('0 0, 8 -2, 24 8, 32 28, 20 30, 12 12, 0 6', brush.pigment(TONES.coral, 32), { veins: 3 });
    const samara = brush.part(strokes(['0 0, 2 -18, -4 -36'], brush.theme.line, 1.2), pair(wing));
    const branches = ['32 290, 70 240, 130 230, 152 250', '38 450, 60 380, 120 380, 140 410', '40 620, 60 540, 110 530, 126 560'];
    return [
      scatter(distant, [140, 204, 120, 0.6], [110, 340, 200, 0.7], [150, 480, 170, 0.62], [50, 470, 210, 0.6], [140, 650, 150, 0.7]),
      brush.contoured(
        branches.map((line) => brush.stem(line, 6, 2, brush.bark)),
        brush.stem('60 770, 72 690, 14 590, 60 450, 14 310, 56 220, 92 176', 18, 3, brush.bark),
      ),
      scatter(samara, [156, 334, 0, 0.8], [158, 506, -8, 0.75]),
      scatter(gold, [138, 250, 150, 0.7], [66, 402, -156, 0.76], [124, 560, 160, 0.86], [52, 200, -100, 0.52]),
      scatter(red, [82, 270, 186, 1], [76, 526, -170, 0.92], [142, 716, 50, 0.56], [102, 140, 10, 1.3]),
      scatter(flame, [120, 400, 160, 0.98], [78, 664, 176, 0.86]),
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
      const paint = brush.pigment([tone[0], mix(tone[0], tone[1], 0.75), tone[2]], 74);
      // The hollow of the quill, where the floret's margins roll inwards.
      return brush.part(
        brush.blade(symmetric('0 0, -12 -30, -18 -56, -8 -70, 0 -78'), paint),
        wash(symmetric('0 -34, -9 -54, -5 -64, 0 -72'), paint.shadow, 0.32),
      );
    };
    // The heart sits a little high, so that the head reads as a dome.
    /** @type {(tone: Tone) => string} */
    const headIn = (tone) => {
      const floret = floretIn(tone);
      return brush.bloom(
        ORIGIN, 102,
        spiral(100, (turn, depth) => put(floret, [0, -13 * depth], turn, 1.04 - 0.92 * depth ** 1.15)),
        dots('0 -13', TONES.pollen[1], 5),
      );
    };
    const [coral, wine] = [TONES.coral, TONES.blush].map(headIn);
    const leaflet = brush.petal(lance('0 0, -4 -30, 6 -64', 32, 0.4), brush.foliage(brush.theme.leaf, 62), { ribs: 4, teeth: 2.2, fold: true });
    const leaf = brush.part(
      strokes(['0 0, -2 -16, 0 -34'], brush.theme.line, 1.6),
      scatter(leaflet, [0, -22, -58, -0.7], [0, -22, 58, 0.7], [0, -32, 0, 1]),
    );
    const sepal = brush.petal(lance('0 0, 10 2, 22 10', 8), brush.green);
    const bud = brush.bloom(
      [0, -12], 36,
      [-34, 34, -16, 16, 0].map((turn) => put(floretIn(TONES.coral), ORIGIN, turn, 0.42)),
      pair(sepal),
      brush.blade(symmetric('0 3, -14 -2, -15 -16!, -6 -10!, 0 -18'), brush.green),
    );
    const stem = '90 770, 120 600, 60 420, 112 250, 103 124';
    return [
      brush.stalk('90 330, 50 300, 42 250', 4, bud),
      brush.stalk('100 600, 150 560, 160 490', 4, bud, 0.95),
      sprout(
        leaf, stem, [0, -56, -0.95], [0.02, 44, 1], [0.14, -50, -0.95], [0.24, -76, -0.8], [0.46, -36, -0.7],
        [0.46, 70, 0.8], [0.76, 46, 0.85], [0.58, -60, -0.7],
      ),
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
      strokes(['0 -50, 0 -70, 2 -90'], TONES.pollen[1], 2.4), dots('2 -91, -1 -93, 5 -93', TONES.pollen[1], 4),
      brush.blade(symmetric('0 0, -22 -2, -26 -32, -24 -56, -44 -72!, -26 -74, -14 -62!, -8 -74, 0 -82'), paint),
      strokes(['0 -6, 0 -40, 0 -78', '-4 -6, -20 -20, -16 -56, -36 -70', '4 -6, 20 -20, 16 -56, 36 -70'], paint.vein, 0.7, 0.55),
      wash(lance('-8 -10, -16 -30, -10 -60', 7), TONES.bluebell[2], 0.5), calyx,
    );
    const lobe = brush.petal(symmetric('0 0, -14 -18, -26 -35!, -24 -54, -6 -64, 0 -76'), brush.pigment(TONES.bluebell, 72), { veins: 5 });
    const stigma = brush.petal(lance('0 0, -3 -9, 3 -17', 5), brush.pigment(TONES.pollen, 10));
    const star = brush.bloom(ORIGIN, 98, whorl(lobe, 5), brush.haze(ORIGIN, 32, TONES.lilac[2], 0.8), whorl(stigma, 5, 36));
    const bud = brush.part(brush.contoured(
      brush.blade(symmetric('0 0, -16 -12, -20 -34, -6 -44, 0 -52'), brush.pigment(TONES.bluebell, 52), { veins: 3 }),
      calyx,
    ));
    const leaf = brush.petal(lance('0 0, -6 -30, 2 -60, 20 -82', 25, 0.38), brush.green, { ribs: 4, teeth: 1.6, fold: true });
    const stem = '96 770, 70 620, 122 460, 76 280, 102 120';
    return [
      brush.strap('80 770, 20 690, 36 610, 18 560', 18, brush.farTall),
      brush.strap('110 770, 176 700, 160 640, 186 590', 18, brush.farTall),
      alternate(leaf, stem, { count: 10, reach: 0.74, turn: 30, scale: 1.15 }),
      scatter(leaf, [90, 764, -36, -1.05]),
      brush.stalk('90 260, 70 196, 40 190, 36 216', 3, bud, 0.66),
      brush.stalk('92 300, 104 210, 138 204, 140 244', 3.6, bell, 0.95),
      brush.stalk('102 400, 96 306, 62 296, 60 334', 3.6, bell, -1),
      brush.stalk('100 500, 112 402, 138 396, 140 432', 3.6, bell, 0.98),
      brush.stalk('88 600, 92 500, 60 488, 58 526', 3.6, bell, -0.9),
      brush.stalk('86 690, 100 590, 136 578, 142 610', 3.4, bell, 0.8),
      brush.stalk(stem, 7, star, 1.04),
    ];
  },
};

export const autumn = [chrysanthemum, maple, dahlia, bellflower];
