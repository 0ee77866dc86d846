// Finance: an envelope's flap, seal and stamp, and the engraving on a card.
import { tendril, whip } from '../ornaments/curves.mjs';
import { cupRose } from '../ornaments/flora.mjs';
import { foxHead } from '../ornaments/fox.mjs';
import { disc, mirrored, ORIGIN, outline, path, pen, placed, studs, wheel } from '../ornaments/kit.mjs';
import { line, panel, pearls, rose } from '../rooms/shared.mjs';
import { d, el, polar, times } from '../svg.mjs';
import { GILT, IVORY, saveMask, savePicture } from './shared.mjs';

function flap() {
  const edge = 'M0 0C10 22 58 26 84 48Q100 60 116 48C142 26 190 22 200 0';
  const scrolls = [tendril('M88 36C74 22 56 22 44 14', 1.3, 5), tendril('M82 30C74 24 72 16 77 12', 0.9, 4), whip('M62 22C48 21 36 16 24 9', 0.9)];
  const lobes = times(11, (index) => disc(polar(ORIGIN, 9.6 + (index % 3) * 0.5, index * 33), 4.2));
  const seal = [
    disc([0.4, 1.4], 14, { fill: '#3a2a20', opacity: 0.25 }),
    el('g', { fill: '#962f42' }, lobes),
    disc(ORIGIN, 10.2, { fill: '#7c2033', ...outline('#c05a66', 0.6) }),
    el('g', placed(ORIGIN, 0.22), cupRose({ deep: '#6a1a2a', mid: '#962f42', light: '#b2485a', lead: '#eab98c' }, 2.4)),
  ];
  savePicture(
    'flap',
    [200, 68],
    [4.4, 2.6, 1.2].map((y) => path(edge, { fill: '#5a3a1c', opacity: 0.09, transform: `translate(0 ${y})` })),
    path(edge, { fill: '#f6ecd6', ...outline('#a9834a', 0.5) }),
    path('M7 0C18 19 60 22 86 44M193 0C182 19 140 22 114 44', { ...pen('#a9834a', 1.1), 'stroke-dasharray': '0 3.2', 'stroke-linecap': 'round' }),
    el('g', { fill: '#a9834a' }, mirrored('scrolls', 100, scrolls)),
    el('g', placed([100, 50]), seal),
  );
}

function stamp() {
  const holes = path('M28 2H68V50H28Z', { ...pen('#000', 2.6), 'stroke-dasharray': '0 4', 'stroke-linecap': 'round' });
  const waves = times(3, (index) => d`M0 ${33 + index * 4}q4-3 8 0t8 0 8 0`).join('');
  savePicture(
    'stamp',
    [72, 56],
    el('mask', { id: 'perforated' }, path('M28 2H68V50H28Z', { fill: '#fff' }), holes),
    el('g', { mask: 'url(#perforated)' }, path('M28 2H68V50H28Z', { fill: '#fffdf6', ...outline('#a9834a', 1.4) })),
    path('M32 6H64V46H32Z', { fill: '#2f5560' }),
    path('M34.5 43.5V22a13.5 13.5 0 0 1 27 0V43.5Z', pen(GILT, 0.7)),
    el('g', placed([48, 28], 0.46), foxHead({ coat: '#e2a860', pale: IVORY, ground: '#2f5560', features: '#3a2a20' })),
    el('g', { opacity: 0.5 }, path(waves, pen('#3a2a20', 0.7)), disc([32, 40], 12, pen('#3a2a20', 0.8)), disc([32, 40], 9, pen('#3a2a20', 0.4))),
  );
}

function engraving() {
  // Guilloche: one ellipse, turned about a point off its centre, weaves the whole rosette.
  const rosette = [
    el('g', pen('#999', 0.45), wheel('outer', 36, el('ellipse', { cy: -42, rx: 24, ry: 22 }))),
    disc(ORIGIN, 27, panel(0.8)),
    studs({ radius: 23.6, count: 36, colour: '#fff', width: 1.4 }),
    rose(ORIGIN, 18),
    studs({ radius: 68, count: 90, colour: '#bbb', width: 1.3 }),
  ];
  const waves = times(9, (index) => d`M${8 - index * 6} 59q13.5-26 27 0t27 0 27 0 27 0 27 0 27 0 27 0 27 0 27 0`).join('');
  const chip = [el('rect', { x: 28, y: 44, width: 40, height: 30, rx: 6, ...outline('#000', 5), 'paint-order': 'stroke' }), path('M28 54H41V64H28M68 54H55V64H68M41 54 44 44M55 54 52 44M41 64 44 74M55 64 52 74', pen('#000', 0.9))];
  saveMask(
    'engraving',
    [317, 200],
    path(waves, pen('#777', 0.45)),
    el('g', placed([238, 72], 0.86), disc(ORIGIN, 70, { fill: '#000' }), rosette),
    chip,
    path('M0 0H9V200H0Z', { fill: '#000' }),
    line('M22 7H295Q295 20 310 20V180Q295 180 295 193H22Q22 180 7 180V20Q22 20 22 7Z', 0.9),
    pearls('M30 188H290', 1.4, 5),
  );
}

export function drawPurse() {
  for (const draw of [flap, stamp, engraving]) draw();
}
