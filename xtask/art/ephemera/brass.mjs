// The press and the drawer's pull. The press's panel is left open, so that the theme enamels it from behind.
import { spine, taper, tendril } from '../ornaments/curves.mjs';
import { cupRose, LEAF_HALVES } from '../ornaments/flora.mjs';
import { disc, gradient, mirrored, ORIGIN, outline, path, pen, placed, sprout, star, studs, wheel } from '../ornaments/kit.mjs';
import { el, save, times } from '../svg.mjs';
import { about } from './shared.mjs';

const [DARK, DULL, GOLD, BRIGHT] = ['#3b2810', '#8a672c', '#c9a55e', '#f4e0a6'];
const BRASS = { fill: 'url(#brass)', ...outline(DARK, 0.8) };
const SHEEN = gradient('linear', { id: 'brass', x2: 0, y2: 1 }, [0, GOLD], [0.18, BRIGHT], [0.5, GOLD], [1, DULL]);
const ROSE = { deep: '#8b2f48', mid: '#cf7590', light: '#f3c3cf', lead: DARK };

/** @type {(data: string, colour: string, width: number, pitch: number) => string} */
const beads = (data, colour, width, pitch) => path(data, { ...pen(colour, width), 'stroke-linecap': 'round', 'stroke-dasharray': `0 ${pitch}` });

function press() {
  const panel = 'M62 156V104Q62 86 84 84H380Q402 86 402 104V156Z';
  const stem = spine('M272 142C300 160 312 108 344 104S384 116 380 128');
  const vine = [
    taper(stem, 3.4),
    tendril('M300 134C318 128 330 150 350 144', 2, -9),
    tendril('M280 122C292 116 302 106 296 97', 1.8, -6),
    sprout('leaf', stem, [[0.36, -44, 0.8], [0.52, 56, 0.8], [0.6, -34, 0.62], [0.72, 66, 0.7]]),
  ];
  const half = [
    path('M436 96H448V92H456Q461 116 456 140H448V136H436Z', BRASS),
    path(times(7, (index) => `M449 ${98 + index * 6}h8`).join(''), pen(DARK, 0.7)),
    el('g', { fill: GOLD, ...outline(DULL, 0.4) }, tendril('M262 30C290 22 306 54 346 54C360 54 368 48 368 40', 4.4, -10), tendril('M352 62C376 66 398 60 402 50', 3, -7), vine.flat()),
    el('g', placed([380, 135], 0.34), cupRose(ROSE, 2.4)),
    path('M412 160C418 132 408 112 414 84H426C422 112 432 136 432 160Z', { fill: DULL, ...outline(DARK, 0.5) }),
    path('M418 156C422 132 414 112 419 88M425 156C426 134 419 112 422 88', pen(BRIGHT, 0.7)),
    disc([420, 62], 6, BRASS),
    path('M232 44C280 44 290 76 350 76H424', pen(DARK, 0.6)),
  ];
  const medallion = [
    disc(ORIGIN, 52, BRASS),
    studs({ radius: 48, count: 52, colour: DARK, width: 2 }),
    disc(ORIGIN, 44, { fill: DARK }),
    wheel('pane', 16, path('M0-26C-9-31-8-39 0-43C8-39 9-31 0-26Z', { fill: '#e9c98a' }), disc([8, -40], 1.8, { fill: ROSE.mid })),
    disc(ORIGIN, 28, BRASS),
    el('g', placed(ORIGIN, 0.68), cupRose(ROSE, 1.5)),
  ];
  save(
    'art/ephemera/press.svg',
    [464, 200],
    el('defs', {}, SHEEN, gradient('linear', { id: 'depth', x2: 0, y2: 1 }, [0, '#000', 0.62], [0.5, '#000', 0.22], [1, '#000', 0.45]), el('g', { id: 'leaf' }, LEAF_HALVES.map((side, index) => path(side, { fill: index ? GOLD : BRIGHT })))),
    path(panel, { fill: 'url(#depth)' }),
    path(`M22 166C34 136 24 110 30 80Q30 68 44 68H112C170 68 176 24 232 24S294 68 352 68H420Q434 68 434 80C440 110 430 136 442 166Z${panel}`, { ...BRASS, 'fill-rule': 'evenodd' }),
    path(panel, pen(BRIGHT, 0.8)),
    beads('M120 72C174 70 180 30 232 30S290 70 344 72', DARK, 1.8, 6),
    mirrored('half', 232, half),
    about([232, 100], medallion),
    star([232, 13], 13, BRASS),
    path('M16 162H448Q452 170 460 172H4Q12 170 16 162Z', BRASS),
    beads('M22 167H444', DARK, 2, 7),
    el('rect', { x: 0.5, y: 172, width: 463, height: 27, rx: 7, ...BRASS }),
    el('rect', { x: 7, y: 183, width: 450, height: 8, rx: 4, fill: '#120b04', ...outline(BRIGHT, 0.7) }),
  );
}

function pull() {
  const stem = spine('M184 34C204 48 222 20 250 26');
  const vine = el('g', { fill: GOLD, ...outline(DULL, 0.5) }, taper(stem, 3), tendril('M214 32C236 26 252 46 278 38', 2.2, -9), sprout('leaf', stem, [[0.3, -50, 0.8], [0.99, -10, 0.75]]));
  save(
    'art/ephemera/pull.svg',
    [300, 64],
    el('defs', {}, SHEEN, el('g', { id: 'leaf' }, LEAF_HALVES.map((side) => path(side)))),
    mirrored('half', 150, vine),
    path('M108 50Q150 62 192 50Z', { opacity: 0.35 }),
    path('M104 50V44H112C112 2 188 2 188 44H196V50Q150 44 104 50Z', BRASS),
    beads('M119 42C121 11 179 11 181 42', DARK, 1.6, 5),
    el('g', placed([150, 34], 0.3), cupRose(ROSE, 2.4)),
  );
}

export function drawBrass() {
  press();
  pull();
}
