// Wellbeing: a window of seven lights under poppies and a crescent, the candles before it, and the report's wreath.
import { spine, taper, tendril } from '../ornaments/curves.mjs';
import { LEAF_HALVES } from '../ornaments/flora.mjs';
import { crescent, disc, gradient, mirrored, ORIGIN, outline, path, pen, placed, sprout, star, studs, use, wheel } from '../ornaments/kit.mjs';
import { LEAF } from '../rooms/shared.mjs';
import { d, el, polar, seeded, times } from '../svg.mjs';
import { GILT, IVORY, saveMask, savePicture } from './shared.mjs';

const LEAD = '#14121f';
const BLUES = ['#27408b', '#3a5ba8', '#2c6a8c', '#4a3f92', '#1e2f6e', '#5677b8'];
const LANCET = 'M3 220V36C3 18 17 16 24 2C31 16 45 18 45 36V220Z';

/** @type {(inset: number) => string} */
const frame = (inset) => d`M${inset} 400V170A${182 - inset} ${170 - inset} 0 0 1 ${364 - inset} 170V400`;

/** Panes that fan out from the moon, in courses. */
function fan() {
  const random = seeded(5);
  const radii = [44, 66, 96, 136, 210];
  const panes = BLUES.map(() => '');
  for (const [course, inner] of radii.slice(0, -1).entries()) {
    const outer = radii[course + 1];
    for (let from = (course % 2) * 9; from < 180; from += 18) {
      const [a, b] = [from, from + 18];
      const pane = d`M${polar(ORIGIN, inner, a)}L${polar(ORIGIN, outer, a)}Q${polar(ORIGIN, outer * 1.1, from + 9)} ${polar(ORIGIN, outer, b)}L${polar(ORIGIN, inner, b)}Q${polar(ORIGIN, inner * 1.1, from + 9)} ${polar(ORIGIN, inner, a)}`;
      panes[Math.floor(random() * BLUES.length)] += pane;
    }
  }
  const half = panes.map((data, index) => path(data, { fill: BLUES[index] }));
  return el('g', { ...placed([182, 82]), ...outline(LEAD, 1.3), 'fill-opacity': 0.62 }, mirrored('fan', 0, half));
}

function poppies() {
  const tall = spine('M176 186C160 140 120 168 100 140S84 112 88 98');
  const low = spine('M130 186C112 160 76 180 58 160S48 146 50 138');
  const pod = spine('M104 146C128 140 112 96 122 62');
  const stems = [taper(tall, 4.6), taper(low, 4), taper(pod, 3.4), tendril('M140 156C126 146 128 130 138 128', 3, 8)];
  const leaves = [sprout('leaf', tall, [[0.2, 50, 1.4], [0.62, -52, 1.4]]), sprout('leaf', low, [[0.4, 44, 1.2], [0.66, -38, 1.3]]), sprout('leaf', pod, [[0.66, -32, 1.2]])];
  return [
    el('g', { fill: '#6fa07c', ...outline(LEAD, 1.8), 'paint-order': 'stroke' }, stems, ...leaves),
    path('M0 0C-9-3-8-14-3-15L-5-19 0-17 5-19 3-15C8-14 9-3 0 0Z', { ...placed([121.5, 65], 1, 14), fill: '#9dc0a0', ...outline(LEAD, 1.2) }),
    use('poppy', placed([86, 90], 1, 12)),
    use('poppy', placed([48, 132], 0.74, -20)),
  ];
}

function glass() {
  const petal = 'M0 0C-22-8-19-25-6-23Q0-27 6-23C19-25 22-8 0 0Z';
  const defs = el(
    'defs',
    {},
    gradient('radial', { id: 'red', gradientUnits: 'userSpaceOnUse', cx: 0, cy: 0, r: 26 }, [0.2, '#6e1630'], [0.6, '#c4405a'], [1, '#f0a08c']),
    gradient('radial', { id: 'moonlight' }, [0.2, '#ffeebb', 0.5], [1, '#ffeebb', 0]),
    gradient('linear', { id: 'dusk', x2: 0, y2: 1 }, [0, '#0d1130', 0.72], [0.55, '#2a2358', 0.6], [1, '#7a3358', 0.62]),
    el('pattern', { id: 'quarry', width: 24, height: 44, patternUnits: 'userSpaceOnUse' }, path('M12 0 24 22 12 44 0 22Z', { fill: '#8fb4e0', 'fill-opacity': 0.08, ...outline('#0a0914', 0.8) })),
    el('g', { id: 'leaf', 'stroke-width': 1.2 }, path(LEAF_HALVES[0], { fill: '#7fb08a' }), path(LEAF_HALVES[1], { fill: '#3f7a68' })),
    el(
      'g',
      { id: 'poppy' },
      el('g', { fill: 'url(#red)', ...outline(LEAD, 1.3) }, wheel('petal', 5, path(petal))),
      disc(ORIGIN, 8.6, { fill: LEAD }),
      studs({ radius: 6.4, count: 12, colour: GILT, width: 1.8 }),
      disc(ORIGIN, 3.6, { fill: '#9dc0a0' }),
    ),
    el(
      'g',
      { id: 'light' },
      ['#1c2350', 'url(#dusk)', 'url(#quarry)'].map((fill) => path(LANCET, { fill })),
      path(LANCET, pen(LEAD, 6)),
      path(LANCET, pen(GILT, 1)),
      star([24, 22], 5, { fill: GILT }),
    ),
    el('clipPath', { id: 'opening' }, path(frame(8))),
  );
  const moon = el(
    'g',
    placed([182, 82]),
    disc(ORIGIN, 110, { fill: 'url(#moonlight)' }),
    disc(ORIGIN, 40, { fill: '#1a2150', ...outline(LEAD, 13) }),
    studs({ radius: 40, count: 24, colour: '#d9ae5e', width: 9.5, length: 9 }),
    el('g', placed(ORIGIN, 1, 42), crescent(28, { fill: IVORY })),
    star([8, -8], 9, { fill: IVORY }),
  );
  const stars = el('g', { fill: IVORY }, star([138, 34], 5), star([150, 132], 3.6), star([64, 104], 3));
  const border = [
    path(frame(7.5), pen(LEAD, 15)),
    path(frame(7.5), { ...pen('#b98d48', 8), 'stroke-dasharray': '20 12' }),
    path(frame(7.5), { ...pen('#b23a5a', 7.4), 'stroke-dasharray': '0 32', 'stroke-dashoffset': 6, 'stroke-linecap': 'round' }),
    [0.6, 14].map((inset) => path(frame(inset), pen(GILT, 1.1))),
  ];
  savePicture(
    'window',
    [364, 400],
    defs,
    el('g', { 'clip-path': 'url(#opening)' }, fan(), moon, mirrored('side', 182, poppies(), stars)),
    times(7, (index) => use('light', { x: 14 + index * 48, y: 180 })),
    border.flat(),
  );
}

function candle() {
  savePicture(
    'flame',
    [80, 80],
    gradient('radial', { id: 'glow' }, [0, '#ffd98a', 0.75], [0.35, '#f5a94a', 0.3], [1, '#f5a94a', 0]),
    gradient('radial', { id: 'fire', cy: 0.75, r: 0.75 }, [0.2, '#fffbe8'], [0.6, '#ffd166'], [1, '#ee8a34']),
    disc([40, 40], 40, { fill: 'url(#glow)' }),
    el('g', placed([40, 38]), studs({ radius: 18, count: 28, colour: '#ffe2a088', width: 1.1 })),
    path('M41 22C41 31 47 36 46 44C45 52 35 52 34 44C33 36 39 31 41 22Z', { fill: 'url(#fire)' }),
    path('M40 56Q39.4 50 40.6 46', { ...pen('#4a2c1c', 1.2), 'stroke-linecap': 'round' }),
  );
  const drips = 'M0 0H20V9C20 13 17 13 17 9S14 6 14 10V17C14 21 10.6 21 10.8 17S10 6 8 7 6.6 14 6.6 26C7 31 2.6 31 3 26S3 12 0 12Z';
  savePicture('drips', [20, 34], path(drips, { fill: '#8a6030', opacity: 0.35, transform: 'translate(.5 1.3)' }), path(drips, { fill: '#fff6dc' }), path('M0 0H20Q10 5 0 0Z', { fill: '#eebf70' }));
  savePicture(
    'holder',
    [40, 30],
    gradient('linear', { id: 'brass' }, [0, '#7a5a22'], [0.35, '#f0d896'], [1, '#6e4f1e']),
    el(
      'g',
      { fill: 'url(#brass)', ...outline('#3a2810', 0.5) },
      path('M17 10H23C20 16 26 17 22 20C22 25 33 25 34 30H6C7 25 18 25 18 20C14 17 20 16 17 10Z'),
      path('M2 1Q8 1 11 4Q13 1 14 0Q18 1 20 4Q22 1 26 0Q27 1 29 4Q32 1 38 1C34 5 32 12 20 12S6 5 2 1Z'),
      path('M11 4Q13 10 20 12Q27 10 29 4M20 4V12', { fill: 'none' }),
    ),
  );
}

function wreath() {
  const bough = spine('M2 53C30 53 53 30 53 0C53 -24 38 -45 14 -51');
  const leaves = times(11, (index) => sprout('leaf', bough, [[0.06 + index * 0.085, 26, 0.56], [0.1 + index * 0.085, -24, 0.48]]));
  const rings = [disc(ORIGIN, 44, pen('#fff', 0.8)), studs({ radius: 40.8, count: 60, colour: '#fff', width: 1.3 })];
  saveMask('wreath', [128, 128], el('defs', {}, LEAF), el('g', placed([64, 64]), rings, mirrored('bough', 0, taper(bough, 1.2), ...leaves), star([0, -54], 7), disc([0, 53], 2.6)));
}

export function drawCandles() {
  for (const draw of [glass, candle, wreath]) draw();
}
