// The one-colour ornaments, which the stylesheet uses as masks and tints by theme.
import { el, save } from '../svg.mjs';
import { spine, taper, tendril, whip } from './curves.mjs';
import { BUD, cupRose, LEAF_HALVES, openRose, SEPALS } from './flora.mjs';
import { fox } from './fox.mjs';
import { disc, mirrored, outline, path, placed, sprout, star, stencil, use } from './kit.mjs';

/** @typedef {import('../svg.mjs').Point} Point */

const GREYS = { deep: '#999', mid: '#ccc', light: '#fff', lead: '#000' };

const FOLIAGE = el(
  'defs',
  {},
  el('g', { id: 'leaf' }, path(LEAF_HALVES[0]), path(LEAF_HALVES[1], { opacity: 0.6 })),
  el('g', { id: 'bud' }, path(BUD, { opacity: 0.7 }), path(SEPALS)),
);

/** @type {(name: string, size: Point, ...children: (string | string[])[]) => void} */
const saveMask = (name, size, ...children) => save(`art/ornaments/${name}.svg`, size, stencil(size, ...children));

/** @type {(at: Point, radius: number, turn?: number) => string} */
const smallRose = (at, radius, turn) => el('g', placed(at, radius / 36, turn), cupRose(GREYS, 26 / radius));

/** @type {(...beads: [x: number, y: number, radius: number][]) => string[]} */
const beads = (...list) => list.map(([x, y, radius]) => disc([x, y], radius));

function vine() {
  const stem = spine('M170 19C184 28 198 22 210 15S238 8 254 15S284 19 300 16');
  const half = [
    taper(stem, 1.6),
    tendril('M186 23.4C196 22 201 17 200 11', 1, -6.5),
    tendril('M216 12C226 8 240 13 240 20', 0.9, 6),
    tendril('M258 16.6C268 20 277 17 277 11.5', 0.7, -4),
    sprout('leaf', stem, [[0.005, -72, 0.7], [0.24, 48, 0.75], [0.36, -22, 0.6], [0.58, -48, 0.6], [0.64, 24, 0.55]]),
    beads([304, 15.6, 1.3], [309, 15.6, 0.9], [313, 15.6, 0.6]),
  ];
  saveMask('vine', [320, 32], FOLIAGE, mirrored('half', 160, ...half), smallRose([160, 16], 11));
}

function corner() {
  const stem = spine('M9 20C3 28 4 36 8 42');
  const half = [
    whip('M1.5 9C1.5 24 1.5 40 1.5 63', 0.9),
    tendril('M12 19C4 25 3 38 8 44C11 47.5 16 46.5 17 42', 1.4, -4.5),
    whip('M5.6 38C8 46 4 52 4.5 60', 0.8),
    sprout('leaf', stem, [[0.22, -42, 0.55]]),
    beads([8.5, 51, 0.9], [8, 55, 0.6]),
  ];
  saveMask(
    'corner',
    [64, 64],
    FOLIAGE,
    el('g', { id: 'half' }, ...half),
    use('half', { transform: 'matrix(0 1 1 0 0 0)' }),
    path('M1.5 9Q1.5 1.5 9 1.5', { fill: 'none', ...outline('#fff', 0.4) }),
    use('leaf', placed([18, 18], 0.65, 130)),
    smallRose([13, 13], 8.5, -45),
  );
}

function crest() {
  const stem = spine('M120 66C124 50 142 54 158 58S190 60 202 54S220 50 230 54');
  const budStem = spine('M136 54C150 52 150 36 160 28');
  const half = [
    taper(stem, 1.9),
    taper(budStem, 1.1),
    whip('M121 58C128 50 143 45 142 31S124 17 120 10', 1.4),
    tendril('M146 55.4C162 60 184 56 184 43', 1.6, -11),
    tendril('M188 58.6C198 56 206 50 205.5 43', 0.9, -5.5),
    tendril('M128 56C136 53 146 58 145 64', 0.8, 4.5),
    sprout('bud', budStem, [[0.98, 4, 0.7]]),
    sprout('leaf', budStem, [[0.55, -26, 0.6], [0.4, 36, 0.55]]),
    sprout('leaf', stem, [[0.42, 20, 0.7], [0.68, 34, 0.65], [0.8, -26, 0.55]]),
    beads([233.5, 55.4, 1.1], [237, 56.4, 0.7], [133, 12, 1.1], [138, 14.5, 0.85], [142, 18, 0.6]),
  ];
  const centre = [el('g', placed([120, 35], 0.33), openRose(GREYS, 2.4)), star([120, 5.5], 5), disc([120, 69], 1.3)];
  saveMask('crest', [240, 72], FOLIAGE, mirrored('half', 120, ...half), centre);
}

function tile() {
  const stem = spine('M82 12C96 3 114 6 128 12S148 19 158 18');
  const half = [
    taper(stem, 1.1),
    tendril('M92 7.6C101 5 111 9 110 15', 0.8, 4.5),
    sprout('leaf', stem, [[0.5, -32, 0.5], [0.56, 34, 0.45]]),
    use('leaf', placed([80, 15], 0.45, 72)),
  ];
  const centre = [path('M80 1C82 5 86 9 80 14C74 9 78 5 80 1Z'), ...beads([80, 18, 1.1], [80, 21.5, 0.7])];
  saveMask('tile', [160, 24], FOLIAGE, mirrored('half', 80, ...half), centre);
}

function marks() {
  // A darker muzzle would turn the gold fox into a raccoon.
  saveMask('fox', [96, 96], fox({ coat: '#fff', pale: '#aaa', ground: '#000', features: '#000' }));
  saveMask(
    'rose',
    [96, 96],
    FOLIAGE,
    whip('M47 71C49 78 50 86 46 95', 2.6),
    mirrored('leaves', 48, use('leaf', placed([48, 86], 1.7, 62))),
    el('g', placed([48, 37], 0.7), openRose(GREYS, 2.1)),
  );
}

export function drawMasks() {
  for (const draw of [vine, corner, crest, tile, marks]) draw();
}
