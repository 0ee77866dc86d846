import { polar, times } from '../svg.mjs';
import { dots, oval, put, scatter, spiral, sprout, strokes, wash, whorl } from './brush.mjs';
import { ORIGIN, between, lance, pointAt, ribbon, sample, symmetric } from './curves.mjs';
import { TONES, mix } from './palette.mjs';

/** @typedef {import('./panel.mjs').Flower} Flower */

/** @type {Flower} */
const rose = {
  name: 'rose',
  ground: { night: '#2c1422', day: '#eedad2' },
  jewel: TONES.rose,
  draw(brush) {
    const paint = brush.pigment(TONES.rose, 72);
    const lip = { ...paint, fill: mix(TONES.rose[2], TONES.rose[1], 0.15) };
    const petal = brush.part(
      brush.blade('0 0, -36 -10, -52 -42, -30 -66, -8 -66, 4 -73, 30 -64, 52 -44, 36 -10, 0 0', paint),
      brush.blade('-44 -34, -42 -58, -16 -68, 4 -73!, 26 -66, 44 -54, 45 -36!, 30 -54, 4 -62, -26 -56, -44 -34', lip),
    );
    const coil = brush.part(spiral(11, (turn, depth) => put(petal, ORIGIN, turn, 0.56 * 0.2 ** depth)));
    // Two petals wrap the heart from the front, which turns a flat rosette into a cup.
    const wrap = brush.part(
      brush.blade('0 0, -30 -2, -42 -30, -38 -58!, -16 -38, 14 -34, 30 -22!, 20 -2, 0 0', brush.pigment(TONES.rose, 62)),
      brush.blade('-38 -58, -16 -38, 14 -34, 30 -22!, 4 -24, -20 -22!, -34 -38, -38 -58', lip),
    );
    const heart = put(coil, [0, -14], 0, [1, 0.78]) + scatter(wrap, [0, 34, 0, -1], [0, 38, -4, 1]);
    const open = brush.bloom(ORIGIN, 100, whorl(petal, 5, 10), whorl(petal, 5, 44, 0.8), heart);
    const sepal = brush.petal(lance('0 4, -16 -4, -14 -26, -26 -42', 9), brush.green);
    const bud = brush.bloom([0, -24], 44, brush.blade(symmetric('0 0, -20 -8, -16 -34, -6 -46, 0 -54'), brush.pigment(TONES.rose, 54)), brush.blade('0 0, -20 -8, -16 -30, -14 -46!, 4 -34, 16 -16, 10 -2, 0 0', brush.pigment(TONES.rose, 44), { sheen: true }), put(sepal), put(sepal, ORIGIN, 0, -1), oval([0, 4], 6, 7, brush.theme.leaf[1]));
    const leaflet = brush.petal(lance('0 0, -2 -22, 3 -44', 27, 0.42), brush.foliage(brush.theme.leaf, 44), { ribs: 4, teeth: 1.8, fold: true });
    const rachis = '0 0, -4 -24, 2 -48';
    const leaf = brush.part(strokes([rachis], brush.theme.line, 1.5), sprout(leaflet, rachis, [0.4, -66, 0.68], [0.4, 66, -0.68], [0.84, -56, 0.82], [0.84, 56, -0.82], [1, 0, 1]));
    const thorn = brush.petal('-4 0, -1 -4, -4 -11!, 3 -6, 4 0', brush.bark);
    const canes = ['76 770, 130 660, 30 500, 150 340, 70 230, 104 126', '116 770, 40 660, 160 520, 110 400, 70 320', '96 770, 150 700, 130 600, 126 506'];
    return [
      canes.map((cane) => sprout(thorn, cane, ...times(6, (index) => /** @type {import('./brush.mjs').Node} */ ([0.06 + index * 0.14, index % 2 ? 90 : -90, 0.9]))) + brush.stem(cane, 6.5, 4)).join(''),
      brush.stalk('116 350, 156 320, 148 280, 158 254', 4, bud, 0.9),
      brush.stalk('78 560, 40 530, 44 490, 36 470', 4, bud, -0.8),
      scatter(leaf, [96, 246, -62, 0.92], [112, 384, 50, -0.85], [92, 446, -50, 0.8], [102, 630, 62, 0.92], [120, 750, 34, -0.9], [88, 752, -58, 0.82]),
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
    const filaments = ['0 0, -14 -10, -26 -30', '0 0, -4 -20, -8 -40', '0 0, 10 -16, 14 -38', '0 0, 20 -6, 32 -22', '0 0, 20 8, 36 2', '0 0, -16 4, -32 -8'];
    const anther = brush.part(oval(ORIGIN, 6.5, 2.6, TONES.amber[1]));
    const stamens = brush.part(strokes(filaments, TONES.sap[1], 1.4), filaments.map((line) => sprout(anther, line, [1, 20, 1])), strokes(['0 0, 6 16, 20 26'], TONES.sap[0], 2), dots('20 26, 0 0', TONES.sap[1], 6));
    const open = brush.bloom(ORIGIN, 104, whorl(tepal, 3, 60, [0.86, 1]), whorl(tepal, 3), put(stamens));
    const flare = brush.petal('0 0, -10 -30, -12 -62, -36 -84, -54 -68!, -46 -100, -8 -94, 4 -50, 0 0', brush.pigment(TONES.ivory, 84), { veins: 1 });
    const trumpet = brush.bloom(
      [0, -66], 72,
      scatter(tepal, [0, -50, -26, -0.76], [0, -50, 26, 0.76]), put(stamens, [0, -84], -10, 0.8),
      put(flare), put(flare, ORIGIN, 0, -1),
      brush.blade(symmetric('0 0, -6 -30, -10 -60, -22 -84, 0 -102'), brush.pigment(TONES.ivory, 84), { veins: 3 }),
    );
    const bud = brush.bloom([0, -36], 40, brush.blade(lance('0 0, -2 -36, 5 -72', 21, 0.66), brush.pigment([TONES.sap[1], TONES.ivory[1], TONES.shell[1]], 70), { veins: 2 }));
    const leaf = brush.petal(lance('0 0, -6 -34, 6 -68, 32 -88', 18), brush.green, { fold: true, veins: 1 });
    const stem = '92 770, 124 620, 60 440, 110 260, 102 120';
    const nodes = times(13, (index) => /** @type {import('./brush.mjs').Node} */ ([0.01 + index * 0.062, index % 2 ? 34 : -34, (index % 2 ? 1 : -1) * (1.15 - index * 0.03)]));
    return [
      brush.strap('80 770, 20 660, 40 560, 18 480', 20, brush.farTall),
      brush.strap('110 770, 180 690, 150 610, 186 540', 20, brush.farTall),
      sprout(leaf, stem, ...nodes),
      brush.stalk('96 330, 70 300, 50 276', 4, bud, -0.95),
      brush.stalk('88 390, 100 340, 120 316', 4.5, trumpet, 0.78),
      brush.stalk('104 700, 96 660, 68 636', 4, bud, 0.9),
      brush.stem(stem, 9, 5),
      scatter(open, [126, 540, 40, 0.74], [74, 398, -16, -0.82], [102, 122, 4, 1.06]),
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
    /** @type {(turn: number, scale: number) => string} */
    const pair = (turn, scale) => scatter(cupped, [0, 0, -turn, scale], [0, 0, turn + 3, -scale]);
    const pod = brush.part(
      brush.blade(symmetric('0 22, -8 18, -18 6, -20 -2!, 0 -2'), brush.pigment(TONES.sap, 26), { veins: 3 }),
      oval([0, -2], 20, 8, TONES.pollen[2]), dots('0 -2, -12 -2, 12 -2, -6 -6, 6 -6, -6 2, 6 2', TONES.sap[0], 3),
    );
    const open = brush.bloom(
      [0, -44], 106,
      scatter(upright, [0, 0, -19, 1.06], [0, 0, 19, 1.06], [0, 0, 0, 1.16]),
      pair(62, 0.74), pair(24, 0.86), pair(-2, 1),
      put(brush.part(brush.stamens(26, 30, TONES.pollen[0])), [0, -58], 0, [1, 0.7]), put(pod, [0, -64]),
      pair(2, 0.74), put(upright, [0, 2], 0, [1, 0.6]),
    );
    const bud = brush.bloom([0, -46], 66, put(upright), pair(-26, 0.8));
    const rim = sample(25, (t, index) => polar(ORIGIN, index % 2 ? 76 : 66, t * 360));
    const ribs = times(12, (index) => [ORIGIN, polar(ORIGIN, 36, index * 30 + 22), polar(ORIGIN, 70, index * 30 + 15)]);
    const pad = brush.part(brush.contoured(brush.blade(rim, brush.green)), ribs.map((rib) => wash([...rib, between(rib[2], rib[1], 0.2), ORIGIN], brush.theme.leaf[0], 0.5)), strokes(ribs, brush.theme.leafVein, 0.9), dots([ORIGIN], brush.theme.leaf[2], 9));
    const ripple = brush.part(strokes(['-100 0, -70 -10, -40 8, 0 -10, 40 8, 70 -10, 100 0'], brush.theme.gilt, 1, 0.7));
    return [
      times(6, (index) => put(ripple, [100, 676 + index * 14], 0, (-1) ** index)).join(''),
      brush.stalk('130 770, 170 560, 130 400, 166 330, 160 280', 5, bud, 0.62),
      brush.stalk('90 770, 60 560, 130 380, 92 250, 100 168', 7, open, 1),
      brush.stem('60 770, 100 560, 50 420, 70 290', 6, 4), put(pad, [68, 282], -20, [0.9, 0.52]),
      brush.stalk('40 770, 20 640, 44 560, 36 500', 4.5, pod, 1.05),
      brush.stalk('110 770, 130 620, 100 520, 102 452', 6, open, -0.86),
      brush.stem('140 770, 110 660, 132 566', 6, 4), put(pad, [130, 560], 16, [0.92, 0.56]),
      put(pad, [70, 716], -4, [1, 0.36]), put(pad, [160, 742], 4, [0.7, 0.24]),
      put(open, [72, 696], -4, 0.6),
    ];
  },
};

/** @type {Flower} */
const poppy = {
  name: 'poppy',
  ground: { night: '#1a2030', day: '#ece0c4' },
  jewel: TONES.scarlet,
  draw(brush) {
    const silk = brush.petal(symmetric('0 0, -34 -10, -66 -40, -46 -70, -12 -76'), brush.pigment(TONES.scarlet, 78), { veins: 9, ruffle: 4 });
    const soot = '#26121e';
    const capsule = brush.part(oval(ORIGIN, 11, 11, TONES.sap[1]), strokes(times(8, (index) => sample(3, (t) => polar(ORIGIN, t * 10, index * 45))), soot, 1.4));
    const heart = brush.part(whorl(brush.part(wash(symmetric('0 0, -18 -16, -12 -30, -4 -26, 0 -34'), soot, 0.85)), 4), brush.stamens(30, 24, TONES.lilac[0]), put(capsule));
    const open = brush.bloom(ORIGIN, 100, whorl(silk, 2, 90), whorl(silk, 2, 4, [0.92, 0.88]), put(heart));
    const cup = brush.bloom([0, -36], 84, scatter(silk, [0, 0, -24, [0.62, 1]], [0, 0, 24, [0.62, 1]]), put(heart, [0, -46], 0, [0.9, 0.7]), scatter(silk, [0, 0, -34, [0.56, 0.7]], [0, 0, 30, [0.62, 0.66]]));
    const bud = brush.part(brush.contoured(brush.blade(symmetric('0 0, -14 -6, -14 -28, -4 -38'), brush.foliage(brush.theme.leaf, 32), { fold: true })), wash(lance('0 -10, -1 -24, 0 -37', 7, 0.7), TONES.scarlet[1]));
    const seedHead = brush.part(brush.blade(symmetric('0 0, -16 -8, -16 -26, -4 -30'), brush.foliage(brush.theme.leaf, 28), { veins: 3 }), brush.blade(symmetric('0 -27, -8 -28, -14 -35!, -7 -33!, -4 -37!, 0 -34'), brush.pigment(TONES.amber, 44)));
    const midrib = '0 0, -10 -50, 0 -100, 24 -130';
    const lobe = brush.petal(ribbon('0 0, -3 -20, 4 -42', (t) => 15 * Math.sin(Math.PI * (0.15 + 0.85 * t))), brush.foliage(brush.theme.leaf, 40), { teeth: 2.6, veins: 1 });
    const lobes = [0.18, 0.38, 0.56, 0.74].flatMap((t) => [-1, 1].map((side) => sprout(lobe, midrib, [t, side * 42, side * (1.15 - t * 0.55)])));
    const leaf = brush.part(lobes, put(lobe, pointAt(midrib, 0.82), 32, 0.9), brush.blade(lance(midrib, 6), brush.green));
    return [
      scatter(leaf, [96, 470, -24, -0.95], [100, 300, -44, 0.75], [120, 660, 16, 1]),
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
