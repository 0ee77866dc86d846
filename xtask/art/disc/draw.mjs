// Redraws the turntable, the sleeves and the playlist's arch: `node xtask/art/disc/draw.mjs`.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { arc, crescent, disc, gradient, mirrored, ORIGIN, path, pen, placed, sprout, star, stencil, studs, use, wheel } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, stalk } from '../rooms/shared.mjs';
import { d, el, polar, save, times } from '../svg.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

/** @type {(name: string, size: Point, ...children: (string | string[])[]) => void} */
const saveMask = (name, size, ...children) => save(`art/disc/${name}.svg`, size, stencil(size, ...children));

const FOLIAGE = el('defs', {}, LEAF, ROSEBUD);

function inlay() {
  const sprig = spine('M40 34C56 18 80 18 108 21');
  const arm = [stalk(sprig, 1.6), tendril('M44 36C54 28 66 28 68 35', 1.2, 5), sprout('leaf', sprig, [[0.5, 34, 0.65], [0.95, 0, 0.6]])];
  const corner = el('g', { id: 'corner' }, el('g', { id: 'arm' }, arm.flat()), use('arm', { transform: 'matrix(0 1 1 0 0 0)' }), use('leaf', placed([40, 40], 0.8, 132)), rose([32, 32], 12));
  const stem = spine('M290 338C330 344 372 326 374 284S356 232 370 196');
  saveMask(
    'inlay',
    [400, 360],
    FOLIAGE,
    el('rect', { x: 7, y: 7, width: 386, height: 346, rx: 20, ...pen('#fff', 1.1) }),
    el('rect', { x: 11, y: 11, width: 378, height: 338, rx: 16, ...pen('#fff', 0.4) }),
    corner,
    use('corner', { transform: 'matrix(1 0 0 -1 0 360)' }),
    el('g', placed([180, 180]), disc(ORIGIN, 151, pen('#fff', 1.4)), studs({ radius: 146.5, count: 120, colour: '#fff', width: 2 })),
    stalk(stem, 2.2),
    tendril('M366 312C376 296 356 278 342 284', 1.4, -8),
    sprout('leaf', stem, [[0.1, -26, 0.8], [0.36, 44, 0.8], [0.66, -40, 0.85], [0.74, 34, 0.8]]),
    sprout('bud', stem, [[0.99, 0, 0.8]]),
    rose([322, 316], 12),
  );
}

function arm() {
  // Brass is brass in both themes. The pivot is at (50, 56).
  const tube = 'M50 56V150C50 196 62 216 34 252';
  const dark = '#5c421b';
  const brass = { fill: 'url(#brass)', stroke: dark, 'stroke-width': 0.8 };
  save(
    'art/disc/arm.svg',
    [90, 300],
    gradient('linear', { id: 'brass' }, [0, '#8c682c'], [0.35, '#f4e0a8'], [0.65, '#c4a060'], [1, '#7a5a22']),
    path(tube, { ...pen('#000', 8), opacity: 0.25, transform: 'translate(4 5)' }),
    disc([50, 56], 25, brass),
    el('g', placed([50, 56]), disc(ORIGIN, 18, { fill: dark }), studs({ radius: 21.5, count: 28, colour: dark, width: 1.6 }), wheel('petal', 12, path('M0-7Q5-13 0-17.6Q-5-13 0-7Z', { fill: '#d9bc7c' }))),
    path('M47 14H53V50H47Z', brass),
    el('rect', { x: 38, y: 8, width: 24, height: 18, rx: 4, ...brass }),
    path('M38 14H62M38 20H62', pen(dark, 0.6)),
    [path(tube, pen(dark, 7)), path(tube, pen('#c4a060', 5.4)), path(tube, { ...pen('#f8e9bd', 1.5), transform: 'translate(-1)' })],
    path('M45 96H55V104H45Z', brass),
    disc([50, 56], 8.5, brass),
    el('g', placed([35, 251], 1, 38), path('M-5-4H5V3C16 10 12 24 10 32L4 28 0 40-4 28-10 32C-12 24-16 10-5 3Z', brass), path('M0 7C7 13 5 20 0 26C-5 20-7 13 0 7Z', { fill: '#8b3a3a', stroke: dark })),
  );
}

function covers() {
  const fan = el('g', { id: 'fan' }, disc(ORIGIN, 20, panel(0.9)), disc(ORIGIN, 15, pen('#fff', 0.5)), studs({ radius: 11, count: 16, colour: '#fff', width: 1.4 }), disc(ORIGIN, 7, { fill: '#888' }));
  const stem = spine('M60 118C64 98 88 106 98 88S102 66 102 62');
  const eye = [line('M0-12V-40', 0.6), path('M0-34C-13-44-7-56 0-62C7-56 13-44 0-34Z', panel(0.7, '#333')), disc([0, -46], 3.2)];
  const drawings = [
    [FOLIAGE, mirrored('half', 60, stalk(stem, 1.6), tendril('M76 103C90 100 106 104 108 98', 1, -5), sprout('leaf', stem, [[0.25, -44, 0.7], [0.7, 30, 0.6]]), sprout('bud', stem, [[0.99, 0, 0.6]])), el('g', placed([60, 74]), studs({ radius: 25, count: 36, colour: '#fff', width: 1.4 })), rose([60, 74], 20)],
    [el('defs', {}, fan), ...times(4, (row) => times(4, (column) => use('fan', { x: column * 40 + (row % 2 ? 0 : 20), y: 88 + row * 12 }))).flat(), el('g', placed([60, 55], 1, 35), crescent(10)), star([24, 56], 4), star([96, 56], 4)],
    [el('g', placed([60, 108]), wheel('eye', 14, eye), disc(ORIGIN, 16, panel(0.8, '#555')), studs({ radius: 20, count: 28, colour: '#fff', width: 1.4 }))],
    [el('g', placed([60, 78]), wheel('ray', 24, path('M-1.6-20L0-54 1.6-20Z', { fill: '#aaa' }), disc(polar(ORIGIN, 33, 7.5), 1)), disc(ORIGIN, 17, pen('#fff', 0.8)), star(ORIGIN, 14))],
  ];
  for (const [index, drawing] of drawings.entries()) saveMask(`cover-${index}`, [120, 120], drawing, path('M0 0H120V120H0Z', pen('#000', 8)), line('M4 4H116V116H4Z', 0.7));
}

function arch() {
  const climber = spine('M160 404C196 380 236 408 266 378S262 330 280 296');
  const pane = [path('M0-116C-13-124-9-135 0-140C9-135 13-124 0-116Z', panel(0.7, '#444')), disc([0, -128], 1.6)];
  const half = [
    line('M306 160V414M300 166V408H160M160 414H316', 1.3),
    path('M270 156H312V164H270Z', panel(1, '#444')),
    path('M276 164C278 178 292 176 293 196C294 182 300 178 300 164', panel(0.7, '#333')),
    pearls('M293 204V400', 1.6, 7),
    stalk(climber, 2.2),
    tendril('M214 393C238 396 252 378 244 364', 1.5, -10),
    sprout('leaf', climber, [[0.12, -40, 0.9], [0.26, -50, 0.8], [0.56, 46, 0.8], [0.7, -44, 0.9]]),
    sprout('bud', climber, [[0.92, 0, 0.7]]),
    star([214, 100], 5),
    disc([236, 128], 1.4),
    disc([194, 76], 1.2),
  ];
  const vault = [arc(146, 90, pen('#fff', 1.5)), arc(113, 88, pen('#fff', 0.9)), studs({ radius: 152, count: 61, colour: '#fff', width: 1.8, reach: 87 }), studs({ radius: 108, count: 60, colour: '#aaa', width: 4, length: 0.6, reach: 87 })];
  // The portraits are the heads of two beamed quavers, at (98, 290) and (206, 272) with a radius of 44.
  const beam = spine('M142 164C176 140 214 166 250 142');
  const quavers = [
    line('M142 290V164M250 272V142', 2.4),
    path('M142 164C176 140 214 166 250 142V155C214 179 176 153 142 177Z'),
    line('M142 186C176 162 214 188 250 164', 1.2),
    sprout('leaf', beam, [[0.12, -40, 0.85], [0.3, -50, 0.7], [0.66, -34, 0.8]]),
    tendril('M142 166C130 176 108 172 106 156', 2.4, 11),
    [[98, 290], [206, 272]].map(([x, y]) => el('g', placed([x, y]), studs({ radius: 51, count: 48, colour: '#fff', width: 1.5 }))),
  ];
  const stave = times(5, (index) => line(d`M28 ${232 + index * 9}C110 ${180 + index * 9} 190 ${250 + index * 9} 292 ${196 + index * 9}`, 0.5, 0.45));
  saveMask(
    'arch',
    [320, 420],
    el('defs', {}, LEAF, ROSEBUD, el('g', { id: 'pane' }, pane)),
    stave,
    el('g', placed([160, 160]), vault, times(17, (index) => use('pane', { transform: d`rotate(${(index - 8) * 10.2})` }))),
    mirrored('half', 160, half.flat()),
    quavers.flat(),
    el('g', placed([160, 92], 1, 35), crescent(15)),
    rose([160, 390], 14),
  );
}

function ring() {
  const stem = spine('M0 -126C20 -142 40 -128 54 -112S88 -96 102 -76');
  const sixth = [
    stalk(stem, 2.2),
    tendril('M40 -126C54 -120 74 -120 76 -130', 1.4, -7),
    tendril('M56 -110C62 -102 58 -92 50 -93', 1.1, 5),
    sprout('leaf', stem, [[0.14, -26, 0.85], [0.16, 62, 0.85], [0.64, -42, 0.95], [0.7, 36, 0.7]]),
    use('leaf', placed([-12, -134], 0.8, -62)),
    rose([0, -126], 17),
  ];
  saveMask('ring', [320, 320], FOLIAGE, el('g', placed([160, 160]), disc(ORIGIN, 96, pen('#fff', 0.7)), studs({ radius: 100, count: 96, colour: '#fff', width: 1.5 }), studs({ radius: 157, count: 72, colour: '#aaa', width: 1.4 }), wheel('sixth', 6, sixth.flat())));
}

function quaver() {
  saveMask('quaver', [24, 32], el('ellipse', { rx: 5.6, ry: 4, ...placed([8, 26], 1, -24) }), line('M12.6 25V2', 1.3), whip('M12.6 2C14 10 24 10 19 21', 3.6));
}

for (const draw of [inlay, arm, covers, arch, ring, quaver]) draw();
