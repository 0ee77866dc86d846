import { dots, pair, put, scatter, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, flipped, lance, symmetric } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */

/** @type {Flower} */
const magnolia = {
  name: 'magnolia',
  ground: { night: '#16293a', day: '#ccdad2' },
  jewel: TONES.blush,
  draw(brush) {
    const [inside, outside] = [brush.pigment(TONES.shell, 96), brush.pigment(TONES.blush, 104)];
    const finish = { veins: 3, sheen: true };
    const inner = brush.petal('0 0, -22 -30, -30 -84, -14 -116, 2 -124!, 18 -110, 28 -80, 20 -30, 0 0', inside, finish);
    const outer = brush.petal('0 0, -32 -4, -44 -46, -30 -84, -32 -108!, -6 -94, 14 -58, 12 -18, 0 0', outside, finish);
    const falling = brush.petal('0 0, -24 4, -54 -8, -68 -38, -84 -52!, -58 -66, -28 -52, -12 -20, 0 0', inside, finish);
    const front = brush.petal('0 0, -22 -8, -28 -48, -12 -80, 4 -92!, 14 -76, 28 -48, 20 -8, 0 0', outside, { veins: 5, sheen: true });
    const bracts = brush.blade('0 8, -14 2, -17 -10, -15 -20!, 0 -6!, 13 -17!, 15 -6, 10 4, 0 8', brush.pigment(TONES.sap, 26));
    const open = brush.bloom(
      [0, -56], 98,
      scatter(inner, [0, 0, -27, 0.95], [0, 0, 26, -0.97], [0, 0, 0, 1]),
      scatter(falling, [0, 0, 4, 1], [0, 0, 20, -0.88]),
      scatter(outer, [0, 0, 0, 1], [0, 0, 3, -0.96]),
      put(front), bracts,
    );
    const bud = brush.bloom([0, -50], 60, put(outer, ORIGIN, 14, [0.7, 1]), put(front, ORIGIN, 2, [0.8, 1.15]), bracts);
    const leaf = brush.petal(lance('0 0, -6 -30, 0 -56, 12 -74', 32, 0.58), brush.green, { ribs: 4, fold: true });
    const bough = '70 770, 30 690, 96 610, 24 500, 20 400, 70 320, 44 250, 92 214, 98 186';
    const twigs = [
      '54 716, 110 722, 132 690, 134 672', '58 570, 58 548, 76 536, 76 520',
      '30 420, 70 412, 112 392, 120 362', '60 626, 30 618, 34 596', '56 274, 100 268, 134 262, 146 248',
      '76 536, 130 540, 152 512, 156 490', '48 330, 30 310, 32 286',
    ];
    return [
      sprout(leaf, bough, [0.03, -10, -1], [0.04, 110, 1], [0.27, 60, 0.9], [0.56, 30, 0.7], [0.9, -100, -0.6]),
      scatter(leaf, [110, 396, 96, 0.9], [120, 712, 76, -0.85], [128, 532, 100, 0.7]),
      brush.contoured(twigs.map((twig) => brush.stem(twig, 6, 4, brush.bark)), brush.stem(bough, 17, 6, brush.bark)),
      scatter(bud, [34, 596, -8, -0.5], [146, 248, 32, 0.48], [156, 490, 8, 0.62], [32, 286, -6, -0.46]),
      scatter(open, [134, 672, 8, 0.68], [80, 520, -2, -0.78], [120, 362, 14, 0.8], [97, 186, 4, 1.02]),
    ];
  },
};

/** @type {Flower} */
const iris = {
  name: 'iris',
  ground: { night: '#14282e', day: '#e9dfc6' },
  jewel: TONES.lilac,
  draw(brush) {
    const [pale, velvet] = [brush.pigment(TONES.lilac, 74), brush.pigment([TONES.lilac[2], TONES.violet[1], TONES.violet[0]], 92)];
    const dark = { ...velvet, vein: TONES.lilac[2] };
    const standard = '0 0, -26 -6, -52 -34, -40 -66, -12 -78, -6 -56, -10 -30, 0 -12, 0 0';
    const fall = '0 0, -22 -20, -62 -16, -82 20, -72 56, -50 54, -34 26, -20 6, 0 0';
    const side = brush.part(
      brush.blade(fall, dark, { veins: 5, ruffle: 2.4 }),
      wash(lance('-6 -2, -30 -10, -50 8', 7), TONES.pollen[1]),
      brush.blade(standard, pale, { veins: 3, ruffle: 3.5, sheen: true }),
    );
    const spathe = brush.petal(lance('0 30, -4 4, -10 -24', 15), brush.green, { fold: true });
    const open = brush.bloom(
      ORIGIN, 104,
      brush.blade(symmetric('0 0, -30 -30, -32 -70, -8 -90'), brush.pigment(TONES.violet, 84), { veins: 3, ruffle: 3 }),
      put(side), put(side, ORIGIN, 2, -0.97),
      brush.blade(symmetric('0 0, -14 -14, -26 -44, -14 -64, 0 -74'), pale, { veins: 5, ruffle: 2.5 }),
      brush.blade(symmetric('0 -2, -16 8, -40 42, -32 76, -6 88'), dark, { veins: 9, ruffle: 3.5 }),
      brush.blade(lance('0 0, 0 20, 0 42', 10), brush.pigment(TONES.pollen, 30), { teeth: 1.4 }),
      brush.blade(symmetric('0 -8, -12 -4, -14 10!, -4 8, 0 4'), brush.pigment(TONES.lilac, 12)),
    );
    const bud = brush.bloom(
      [0, -30], 44,
      brush.blade(lance('0 4, -4 -30, 4 -68', 24, 0.55), brush.pigment(TONES.violet, 64), { veins: 3, sheen: true }),
      pair(spathe),
    );
    return [
      brush.strap('60 770, 10 560, 40 380, 14 210', 22, brush.farTall),
      brush.strap('120 770, 180 600, 160 440, 188 330', 24, brush.farTall),
      brush.strap('96 770, 110 600, 130 470, 104 330', 22, brush.farTall),
      brush.stalk('110 770, 150 560, 112 400, 160 330, 164 296', 6, bud, 0.95),
      brush.stalk('90 770, 60 560, 120 360, 88 220, 102 130', 8, open, 1.04),
      brush.stalk('84 770, 96 600, 78 440, 74 346', 7, open, -0.82),
      brush.strap('80 770, 60 640, 24 540, 28 430', 26),
      brush.stalk('100 770, 100 640, 126 580, 130 522', 6, open, 0.7),
      brush.strap('112 770, 130 660, 170 590, 190 610, 182 680', 20),
      brush.strap('72 770, 60 670, 24 620, 10 660, 22 716', 19),
      brush.strap('96 780, 100 690, 66 600, 70 490', 27),
      brush.strap('108 780, 116 720, 146 690, 150 640', 18),
    ];
  },
};

/** @type {Flower} */
const cherry = {
  name: 'cherry',
  ground: { night: '#231d3c', day: '#d8dfe2' },
  jewel: TONES.rose,
  draw(brush) {
    // The notch at the tip of each petal is what tells cherry from plum.
    const notched = symmetric('0 0, -14 -10, -21 -28, -12 -42, -5 -45!, 0 -38');
    /** @type {(tone: import('./palette.mjs').Tone, reach: number) => string} */
    const blossomIn = (tone, reach) =>
      brush.bloom(
        ORIGIN, 60,
        whorl(brush.petal(notched, brush.pigment(tone, reach), { veins: 3 }), 5),
        brush.stamens(14, 17, TONES.rose[0]),
        dots([ORIGIN], TONES.rose[0], 7),
      );
    const [pale, pink] = [blossomIn(TONES.shell, 38), blossomIn(TONES.blush, 50)];
    const bud = brush.part(
      brush.blade(symmetric('0 0, -9 -6, -8 -17, 0 -22'), brush.pigment(TONES.rose, 18), { veins: 1 }),
      brush.blade(symmetric('0 6, -3 0, -6 -7!, 0 -3'), brush.green),
    );
    const pedicels = ['0 0, -14 14, -16 38', '0 0, 4 24, 2 54', '0 0, 18 8, 22 30'];
    const buds = brush.part(pedicels.map((line) => strokes([line], brush.theme.line, 1.3) + sprout(bud, line, [1, 0, 0.85])));
    const leaf = brush.petal(lance('0 0, -4 -24, 0 -44, 10 -62', 26, 0.42), brush.foliage(brush.theme.leaf, 50), { ribs: 4, teeth: 1.5, fold: true });
    const drifting = brush.petal(notched, brush.pigment(TONES.shell, 34));
    const trunk = '96 770, 90 700, 6 600, 70 450, 10 320, 44 190, 100 120';
    const weeping = ['36 270, 80 206, 150 220, 160 330', '36 420, 70 340, 130 370, 150 480', '40 610, 64 510, 130 530, 142 640'];
    return [
      brush.contoured(weeping.map((line) => brush.stem(line, 6, 1.5, brush.bark)), brush.stem(trunk, 20, 5, brush.bark)),
      weeping.map((line) => sprout(leaf, line, [0.3, -60, -0.75], [0.62, -50, 0.75], [0.4, 90, 0.8])).join(''),
      scatter(leaf, [70, 150, -100, 0.9], [130, 130, 56, 0.9], [86, 736, 70, 1], [80, 730, -76, -0.95]),
      scatter(buds, [160, 330, 0, 0.9], [150, 484, -10, -0.8], [141, 636, 0, 1], [76, 300, 6, 0.9], [88, 456, 6, -0.9], [150, 180, -30, 0.8]),
      scatter(
        pink, [56, 168, 20, 0.82], [148, 166, -14, 0.8], [148, 306, 40, [0.7, 0.6]], [52, 396, 8, 0.72],
        [146, 452, -20, 0.68], [62, 586, 30, [0.76, 0.64]], [72, 682, 0, 0.74],
      ),
      scatter(pale, [102, 112, 10, 1.34], [92, 276, -22, 1.1], [106, 424, 26, 1.08], [124, 596, -10, 1.08]),
      scatter(drifting, [26, 490, 60, 0.4], [170, 560, -30, 0.36], [122, 742, -50, 0.42], [166, 736, 40, 0.36], [20, 716, 20, 0.34]),
    ];
  },
};

/** @type {Flower} */
const tulip = {
  name: 'tulip',
  ground: { night: '#1a2238', day: '#e6e2cb' },
  jewel: TONES.crimson,
  draw(brush) {
    const flank = '0 0, -40 2, -56 -44, -38 -88, -54 -122!, -16 -104, 10 -66, 12 -20, 0 0';
    /** @type {(tone: import('./palette.mjs').Tone, flame: string) => string} */
    const cupIn = (tone, flame) => {
      const paint = brush.pigment(tone, 116);
      const behind = brush.petal(symmetric('0 0, -30 -40, -26 -100, 0 -132'), brush.pigment(tone, 190), { veins: 3 });
      // The feathered flames of a broken tulip.
      const feathers = ['0 -4, -18 -26, -17 -68', '0 -4, -8 -40, -8 -86'].flatMap((line) => [line, flipped(line)]);
      return brush.bloom(
        [0, -60], 96,
        scatter(behind, [0, 0, -10, 1], [0, 0, 11, 0.98]),
        scatter(brush.petal(flank, paint, { veins: 5, sheen: true }), [0, 0, 0, 1], [0, 0, 0, -0.97]),
        brush.blade(symmetric('0 2, -28 -2, -38 -52, -14 -94, 0 -116'), paint, { sheen: true }),
        [...feathers, '0 -2, 0 -50, 0 -104'].map((line) => wash(lance(line, 6), flame, 0.7)),
      );
    };
    const [red, flamed] = [cupIn(TONES.crimson, TONES.pollen[1]), cupIn(TONES.shell, TONES.crimson[1])];
    /** @type {(spine: string, width: number) => string} */
    const leaf = (spine, width) => brush.blade(lance(spine, width, 0.36), brush.tall, { fold: true, veins: 3, sheen: true });
    return [
      brush.strap('70 770, 10 600, 50 460, 14 380', 36, brush.farTall),
      brush.strap('120 770, 190 600, 130 400, 184 290, 164 214', 34, brush.farTall),
      brush.stalk('96 770, 70 560, 140 380, 88 250, 100 184', 8, red, 1.12),
      brush.stalk('84 770, 110 560, 72 430, 70 354', 7, flamed, 0.92),
      brush.stalk('104 770, 90 640, 126 560, 128 506', 7, cupIn(TONES.rose, TONES.shell[2]), 0.84),
      brush.strap('90 770, 70 600, 96 500, 70 400', 26, brush.farTall),
      leaf('86 780, 36 660, 76 540, 50 450, 22 470', 42),
      leaf('106 780, 160 690, 138 590, 176 540, 188 574', 40),
      brush.stalk('92 770, 100 720, 94 660', 6, flamed, [0.42, 0.6]),
      leaf('92 790, 70 710, 30 670, 12 700, 26 734', 26),
      leaf('100 790, 120 730, 160 690, 188 716', 26),
    ];
  },
};

export const spring = [magnolia, iris, cherry, tulip];
