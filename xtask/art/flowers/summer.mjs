import { polar, times } from '../svg.mjs';
import { alternate, dots, oval, pair, put, scatter, spiral, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, beside, between, lance, pointAt, sample, symmetric } from './curves.mjs';
import { TONES } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */

/** @type {Flower} */
const rose = {
  name: 'rose',
  ground: { night: '#2c1422', day: '#e9dccb' },
  jewel: TONES.rose,
  draw(brush) {
    const [shadow, , light] = TONES.damask;
    const paint = brush.pigment(TONES.damask, 80);
    const lip = { ...paint, fill: light };
    const petal = brush.part(
      brush.blade('0 0, -24 -16, -46 -42, -40 -66, -16 -70, -2 -81, 12 -72, 38 -70, 46 -42, 24 -16, 0 0', paint),
      brush.blade('-43 -50, -40 -66, -16 -70, -8 -75!, -22 -60, -43 -50', lip),
    );
    const coil = brush.part(spiral(10, (turn, depth) => put(petal, ORIGIN, turn, 0.5 * 0.24 ** depth)));
    // Petals that wrap the heart from the front turn a flat rosette into a cup.
    const wrap = brush.part(
      brush.blade('0 0, -28 -2, -38 -30, -38 -60!, -18 -42, 12 -36, 30 -24!, 20 -2, 0 0', brush.pigment(TONES.damask, 50)),
      brush.blade('-38 -60, -18 -42, 12 -36, 30 -24!, 4 -30, -22 -28!, -34 -42, -38 -60', lip),
    );
    const open = brush.bloom(
      ORIGIN, 100,
      scatter(petal, [0, 0, -30, 0.92], [0, 0, 40, 0.94], [0, 4, -98, 1], [0, 4, 108, 1], [0, 6, 186, 0.98]),
      brush.haze([0, 4], 68, shadow, 0.6),
      scatter(petal, [0, -4, 4, 0.72], [0, -2, -64, 0.76], [0, -2, 72, 0.76], [0, 10, -142, 0.76], [0, 10, 146, 0.74]),
      brush.haze([0, -2], 54, shadow, 0.7),
      put(coil, [0, -22], 0, [0.92, 0.7]),
      scatter(wrap, [0, 12, 0, 0.72], [0, 24, 0, -0.92], [0, 36, -4, 1]),
    );
    const sepal = brush.petal(lance('0 4, -16 -4, -14 -26, -26 -42', 9), brush.green);
    const bud = brush.bloom(
      [0, -24], 44,
      brush.blade(symmetric('0 0, -20 -8, -16 -34, -6 -46, 0 -54'), brush.pigment(TONES.rose, 54)),
      brush.blade('0 0, -20 -8, -16 -30, -14 -46!, 4 -34, 16 -16, 10 -2, 0 0', brush.pigment(TONES.rose, 44), { sheen: true }),
      pair(sepal),
      oval([0, 4], 6, 7, brush.theme.leaf[1]),
    );
    const leaflet = brush.petal(lance('0 0, -2 -22, 3 -44', 27, 0.42), brush.foliage(brush.theme.leaf, 44), { ribs: 4, teeth: 1.8, fold: true });
    const rachis = '0 0, -4 -24, 2 -48';
    const leaf = brush.part(
      strokes([rachis], brush.theme.line, 1.5),
      sprout(leaflet, rachis, [0.4, -66, 0.68], [0.4, 66, -0.68], [0.84, -56, 0.82], [0.84, 56, -0.82], [1, 0, 1]),
    );
    const thorn = brush.petal('-4 0, -1 -4, -4 -11!, 3 -6, 4 0', brush.bark);
    const canes = [
      '76 770, 130 660, 30 500, 150 340, 70 230, 104 126', '116 770, 40 660, 160 520, 110 400, 70 320',
      '96 770, 150 700, 130 600, 126 506',
    ];
    return [
      canes.map((cane) => alternate(thorn, cane, { count: 9, reach: 0.8, turn: 90, scale: 1.1 }) + brush.stem(cane, 6.5, 4)).join(''),
      brush.stalk('116 350, 156 320, 146 280, 153 254', 4, bud, 0.9),
      brush.stalk('78 560, 40 530, 46 490, 42 470', 4, bud, -0.8),
      scatter(
        leaf, [101, 256, -62, 0.92], [98, 244, 44, -0.7], [100, 560, -76, 0.8], [116, 680, 70, -0.7],
        [112, 384, 50, -0.85], [92, 446, -50, 0.8], [102, 630, 62, 0.92], [120, 750, 34, -0.9],
        [88, 752, -58, 0.82],
      ),
      scatter(open, [68, 630, -20, 0.66], [126, 506, 18, -0.78], [72, 320, -14, -0.8], [104, 126, 10, 1.04]),
    ];
  },
};

/** @type {Flower} */
const lily = {
  name: 'lily',
  ground: { night: '#122a2a', day: '#d7dfcd' },
  jewel: TONES.shell,
  draw(brush) {
    const white = brush.pigment(TONES.ivory, 62);
    const tepal = brush.part(
      brush.blade('0 0, -12 -14, -25 -42, -14 -68, 2 -80, 16 -82!, 10 -72, 20 -56, 20 -36, 10 -14, 0 0', white, { veins: 3, ruffle: 1.2 }),
      wash(lance('0 -6, -4 -36, 1 -66', 11), TONES.rose[1], 0.55),
      dots('-9 -28, 7 -30, -12 -38, 10 -41, -8 -47, 6 -21, 7 -50', TONES.rose[0], 1.8),
    );
    const filaments = [
      '0 0, -14 -10, -26 -30', '0 0, -4 -20, -8 -40', '0 0, 10 -16, 14 -38', '0 0, 20 -6, 32 -22',
      '0 0, 20 8, 36 2', '0 0, -16 4, -32 -8',
    ];
    const anther = brush.part(oval(ORIGIN, 6.5, 2.6, TONES.amber[1]));
    const stamens = brush.part(
      strokes(filaments, TONES.sap[1], 1.4),
      filaments.map((line) => sprout(anther, line, [1, 20, 1])),
      strokes(['0 0, 6 16, 20 26'], TONES.sap[0], 2),
      dots('20 26, 0 0', TONES.sap[1], 6),
    );
    const open = brush.bloom(ORIGIN, 104, whorl(tepal, 3, 60, [0.86, 1]), whorl(tepal, 3), put(stamens));
    const flare = brush.petal('0 0, -10 -30, -12 -62, -36 -84, -54 -68!, -46 -100, -8 -94, 4 -50, 0 0', brush.pigment(TONES.ivory, 84), { veins: 1 });
    const trumpet = brush.bloom(
      [0, -66], 72,
      scatter(tepal, [0, -50, -26, -0.76], [0, -50, 26, 0.76]), put(stamens, [0, -84], -10, 0.8),
      pair(flare),
      brush.blade(symmetric('0 0, -6 -30, -10 -60, -22 -84, 0 -102'), brush.pigment(TONES.ivory, 84), { veins: 3 }),
    );
    const bud = brush.bloom(
      [0, -36], 40,
      brush.blade(lance('0 0, -2 -36, 5 -72', 21, 0.66), brush.pigment([TONES.sap[1], TONES.ivory[1], TONES.shell[1]], 70), { veins: 2 }),
    );
    const leaf = brush.petal(lance('0 0, -6 -34, 6 -68, 32 -88', 21), brush.green, { fold: true, veins: 1 });
    const stem = '92 770, 124 620, 60 440, 110 260, 102 120';
    return [
      brush.strap('80 770, 20 660, 40 560, 18 480', 20, brush.farTall),
      brush.strap('110 770, 180 690, 150 610, 186 540', 20, brush.farTall),
      alternate(leaf, stem, { count: 17, reach: 0.78, turn: 26, scale: 1.2 }),
      brush.stalk('88 340, 62 310, 48 272', 4, bud, -0.95),
      brush.stalk('86 390, 104 350, 116 316', 4.5, trumpet, 0.84),
      brush.stalk('104 710, 80 680, 62 640', 4, bud, 0.9),
      brush.stem(stem, 9, 5),
      scatter(open, [120, 556, 40, 0.84], [80, 408, -16, -0.88], [102, 122, 4, 1.06]),
    ];
  },
};

/** @type {Flower} */
const lotus = {
  name: 'lotus',
  ground: { night: '#0f2838', day: '#d2e0de' },
  jewel: TONES.blush,
  draw(brush) {
    // A lotus petal is the reverse of most: cream at the base and rose at the tip.
    const paint = { ...brush.pigment([TONES.pollen[2], TONES.shell[1], TONES.rose[1]], 100), vein: TONES.rose[0] };
    const upright = brush.petal(symmetric('0 0, -24 -14, -32 -56, -10 -86, 0 -100'), paint, { veins: 7 });
    const cupped = brush.petal('0 0, -36 2, -62 -30, -58 -66, -60 -86!, -36 -70, -12 -52, 0 -22, 0 0', paint, { veins: 5, sheen: true });
    /** @type {(spread: number, scale: number) => string} */
    const tier = (spread, scale) => pair(cupped, ORIGIN, -spread, scale);
    const pod = brush.part(
      brush.blade(symmetric('0 22, -8 18, -18 6, -20 -2!, 0 -2'), brush.pigment(TONES.sap, 26), { veins: 3 }),
      oval([0, -2], 20, 8, TONES.pollen[2]), dots('0 -2, -12 -2, 12 -2, -6 -6, 6 -6, -6 2, 6 2', TONES.sap[0], 3),
    );
    const open = brush.bloom(
      [0, -44], 106,
      scatter(upright, [0, 0, -19, 1.06], [0, 0, 19, 1.06], [0, 0, 0, 1.16]),
      tier(62, 0.74), tier(24, 0.86), tier(-2, 1),
      put(brush.part(brush.stamens(26, 30, TONES.pollen[0])), [0, -58], 0, [1, 0.7]), put(pod, [0, -64]),
      tier(2, 0.74), put(upright, [0, 2], 0, [1, 0.6]),
    );
    const bud = brush.bloom([0, -46], 66, put(upright), tier(-26, 0.8));
    const rim = sample(25, (t, index) => polar(ORIGIN, index % 2 ? 76 : 66, t * 360));
    const ribs = times(12, (index) => [ORIGIN, polar(ORIGIN, 36, index * 30 + 22), polar(ORIGIN, 70, index * 30 + 15)]);
    const pad = brush.part(
      brush.contoured(brush.blade(rim, brush.green)),
      ribs.map((rib) => wash([...rib, between(rib[2], rib[1], 0.2), ORIGIN], brush.theme.leaf[0], 0.5)),
      strokes(ribs, brush.theme.leafVein, 0.9),
      dots([ORIGIN], brush.theme.leaf[2], 9),
    );
    const ripple = brush.part(strokes(['-100 0, -70 -10, -40 8, 0 -10, 40 8, 70 -10, 100 0'], brush.theme.gilt, 1, 0.7));
    return [
      times(6, (index) => put(ripple, [100, 676 + index * 14], 0, (-1) ** index)).join(''),
      brush.stalk('130 770, 170 560, 130 400, 166 330, 160 280', 5, bud, 0.62),
      brush.stalk('90 770, 60 560, 130 380, 92 250, 100 168', 7, open, 1),
      brush.stem('60 770, 100 560, 50 420, 70 290', 6, 4), put(pad, [68, 282], -20, [0.9, 0.52]),
      brush.stalk('40 770, 20 640, 44 560, 36 500', 4.5, pod, 1.05),
      brush.stalk('110 770, 130 620, 100 520, 102 452', 6, open, -0.86),
      brush.stem('140 770, 110 660, 132 566', 6, 4), put(pad, [124, 560], 16, [0.92, 0.56]),
      put(pad, [70, 716], -4, [1, 0.36]), put(pad, [160, 742], 4, [0.7, 0.24]),
      put(open, [78, 700], -4, 0.7),
    ];
  },
};

/** @type {Flower} */
const poppy = {
  name: 'poppy',
  ground: { night: '#1a2030', day: '#ece0c4' },
  jewel: TONES.scarlet,
  draw(brush) {
    const silk = brush.petal(symmetric('0 0, -34 -10, -66 -40, -46 -70, -12 -76'), brush.pigment(TONES.scarlet, 78), { veins: 9, ruffle: 3 });
    const soot = '#26121e';
    const capsule = brush.part(
      oval(ORIGIN, 11, 11, TONES.sap[1]),
      strokes(times(8, (index) => sample(3, (t) => polar(ORIGIN, t * 10, index * 45))), soot, 1.4),
    );
    const heart = brush.part(
      whorl(brush.part(wash(symmetric('0 0, -18 -16, -12 -30, -4 -26, 0 -34'), soot, 0.85)), 4),
      brush.stamens(30, 24, TONES.lilac[0]),
      put(capsule),
    );
    const open = brush.bloom(
      ORIGIN, 100,
      scatter(silk, [0, 0, -52, [0.9, 1.04]], [0, 0, 124, [0.9, 1]]),
      brush.haze(ORIGIN, 66, TONES.scarlet[0], 0.5),
      scatter(silk, [0, 0, 40, [0.86, 0.94]], [0, 0, 214, [0.94, 0.8]]),
      put(heart, [0, -2], 0, [1.1, 0.96]),
    );
    const cup = brush.bloom(
      [0, -36], 84,
      scatter(silk, [0, 0, -24, [0.62, 1]], [0, 0, 24, [0.62, 1]]),
      put(heart, [0, -46], 0, [0.9, 0.7]),
      scatter(silk, [0, 0, -34, [0.56, 0.7]], [0, 0, 30, [0.62, 0.66]]),
    );
    const bud = brush.part(
      brush.contoured(brush.blade(symmetric('0 0, -14 -6, -14 -28, -4 -38'), brush.foliage(brush.theme.leaf, 32), { fold: true })),
      wash(lance('0 -10, -1 -24, 0 -37', 7, 0.7), TONES.scarlet[1]),
    );
    const seedHead = brush.part(
      brush.blade(symmetric('0 0, -16 -8, -16 -26, -4 -30'), brush.foliage(brush.theme.leaf, 28), { veins: 3 }),
      brush.blade(symmetric('0 -27, -8 -28, -14 -35!, -7 -33!, -4 -37!, 0 -34'), brush.pigment(TONES.amber, 44)),
    );
    const midrib = '0 0, -10 -50, 0 -100, 24 -134';
    /** Lobes swept towards the tip: [how far along the midrib, how far out]. */
    const lobes = [[0.14, 20], [0.34, 30], [0.54, 27], [0.72, 17]];
    /** @type {(side: number) => import('../svg.mjs').Point[]} */
    const margin = (side) =>
      lobes.flatMap(([t, reach]) =>
        [
          [-0.06, 0.14], [0, 0.8], [0.1, 0.95], [0.18, 1.1], [0.18, 1.1], [0.13, 0.5], [0.1, 0.2],
        ].map(([ahead, out]) => beside(midrib, t + ahead, side * reach * out)),
      );
    const tip = pointAt(midrib, 1);
    const sideRibs = lobes.flatMap(([t, reach]) => [-1, 1].map((side) => sample(
      3,
      (out) => beside(midrib, t - 0.06 + out * 0.2, side * reach * out * 0.9),
    )));
    const leaf = brush.part(
      brush.blade(
        [ORIGIN, ...margin(-1), beside(midrib, 0.9, -9), tip, tip, beside(midrib, 0.9, 9), ...margin(1).toReversed(), ORIGIN],
        brush.foliage(brush.theme.leaf, 120),
      ),
      strokes([midrib, ...sideRibs], brush.theme.leafVein, 0.7, 0.7),
    );
    return [
      scatter(leaf, [100, 490, -20, -0.95], [104, 300, -44, 0.75], [120, 680, 10, 1], [84, 660, -18, -1]),
      brush.stalk('110 770, 150 560, 110 380, 124 240, 166 220, 172 264', 4, bud),
      brush.stalk('70 770, 30 640, 70 520, 50 450, 24 460, 26 490', 3.6, bud, 0.85),
      brush.stalk('124 770, 170 600, 150 460, 166 390', 3.6, seedHead),
      brush.stalk('90 770, 56 560, 140 370, 80 240, 103 124', 6, open, 1.04),
      brush.stalk('80 770, 120 560, 86 430, 76 366', 5, cup, 0.98),
      brush.stalk('100 770, 80 660, 104 590, 122 520', 5, open, [0.82, 0.7]),
      scatter(leaf, [84, 760, -22, -1.15], [108, 770, 24, 1]),
    ];
  },
};

export const summer = [rose, lily, lotus, poppy];
