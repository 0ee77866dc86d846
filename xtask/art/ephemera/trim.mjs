// What several papers share: the fox, the rule above the footer, corners, seals and the moon.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { fox, foxHead } from '../ornaments/fox.mjs';
import { disc, mirrored, ORIGIN, outline, path, pen, placed, sprout, star, studs } from '../ornaments/kit.mjs';
import { line, stalk } from '../rooms/shared.mjs';
import { d, el, polar, save, times } from '../svg.mjs';
import { about, BARE, INK, ring, rose, saveCut, STOCK } from './shared.mjs';

export const FOX = { coat: '#fff', pale: '#222', ground: '#000', features: '#fff' };

function corners() {
  const stem = spine('M30 18C52 4 74 24 104 14');
  const corner = [
    stalk(stem, 2.2),
    tendril('M70 16C92 18 116 22 126 14', 1.3, -6),
    tendril('M17 30C6 44 20 54 14 70', 2, 6),
    tendril('M28 28C36 38 48 38 52 32', 1.4, -5),
    sprout('leaf', stem, [[0.25, 40, 0.7], [0.99, -14, 0.6]]),
    rose([19, 19], 14),
  ];
  saveCut('corners', [380, 84], mirrored('corner', 190, corner.flat()));
}

function seal() {
  const teeth = times(72, (index) => d`${polar(ORIGIN, index % 2 ? 43 : 47.5, index * 5)}`);
  const face = [path(`M${teeth.join(' ')}Z`), disc(ORIGIN, 39, pen('#000', 0.9)), studs({ radius: 35, count: 40, colour: '#000', width: 2 }), disc(ORIGIN, 31, BARE)];
  saveCut('seal', [96, 96], about([48, 48], face, el('g', placed([0, 3], 0.92), foxHead(FOX))));
  saveCut('rose', [48, 48], about([24, 24], ring(23, 1), studs({ radius: 20, count: 30, colour: '#fff', width: 1.3 }), rose(ORIGIN, 16)));
}

/** Eight phases side by side. They carry both colours, so that they can stand on ink or on paper. */
function moons() {
  const phases = times(8, (phase) => {
    const bulge = 19 * Math.cos((phase * Math.PI) / 4);
    const lit = path(d`M0-19A19 19 0 0 1 0 19A${Math.abs(bulge)} 19 0 0 ${bulge > 0 ? 0 : 1} 0-19Z`, { fill: STOCK, transform: phase > 4 ? 'scale(-1 1)' : undefined });
    const seas = [disc([-6, -6], 4), disc([7, 3], 2.6), disc([-2, 10], 1.8)];
    return about([24 + phase * 48, 24], disc(ORIGIN, 23, { fill: STOCK, ...outline(INK, 0.7) }), disc(ORIGIN, 20.4, { fill: INK }), phase ? lit : '', el('g', pen(INK, 0.5), seas));
  });
  save('art/ephemera/moons.svg', [384, 48], phases);
}

export function drawTrim() {
  saveCut('fox', [96, 96], fox(FOX));
  saveCut('divider', [200, 16], mirrored('half', 100, whip('M112 8C132 8 160 8 198 8', 1.8), disc([110, 8], 1.5)), path('M100 2L106 8 100 14 94 8Z'));
  saveCut('fleuron', [80, 16], mirrored('half', 40, tendril('M46 9C54 2 62 14 73 10', 1.6, -4)), star([40, 8], 6));
  saveCut('fret', [14, 14], line('M0 12.5H14M2 12.5V2H11.5V9H6V5.5H8', 1));
  saveCut('braid', [24, 16], times(6, (index) => line(d`M${index * 4 - 48} 8${'q6-14 12 0t12 0'.repeat(3)}`, 0.5)));
  for (const draw of [corners, seal, moons]) draw();
}
