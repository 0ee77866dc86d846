// The halo and the astrolabe dial: masks built by rotational symmetry about the origin.
import { d, el, polar, save, times } from '../svg.mjs';
import { tendril } from './curves.mjs';
import { crescent, disc, mirrored, ORIGIN, path, pen, placed, star, studs, wheel } from './kit.mjs';

const INK = '#000';

/** @type {(radius: number, width: number) => string} */
const ring = (radius, width) => disc(ORIGIN, radius, pen(INK, width));

/** @type {(name: string, ...children: (string | string[])[]) => void} */
const saveRing = (name, ...children) => save(`art/ornaments/${name}.svg`, [240, 240], el('g', placed([120, 120]), ...children));

function halo() {
  const medallion = el('g', placed([0, -94]), disc(ORIGIN, 10.5, pen(INK, 0.6)), crescent(8.5, { opacity: 0.85 }));
  const lily = el(
    'g',
    { transform: 'rotate(15)' },
    path('M0-104C3-99 4-95 0-89C-4-95-3-99 0-104Z', { opacity: 0.55 }),
    mirrored('scroll', 0, tendril('M0 -83C0 -90 3 -98 8 -98', 1.1, 4), disc([7, -102], 0.8), disc([6, -85.5], 0.8)),
  );
  // Translucent rows of 120, 40 and 24 tiles coincide here and there, which shades the mosaic.
  const mosaic = [108.5, 111.7].map((radius, course) => {
    const rows = [120, 40, 24].map((count) => studs({ radius, count, colour: '#0008', width: 2.5, length: 4.9 }));
    return el('g', { opacity: 0.6, transform: `rotate(${course * 1.5})` }, rows);
  });
  saveRing(
    'halo',
    ring(73, 0.5),
    studs({ radius: 77, count: 96, colour: INK, width: 2.4 }),
    ring(81.5, 1.1),
    wheel('bay', 12, medallion, lily),
    ring(106, 0.6),
    mosaic,
    ring(114.2, 0.9),
    studs({ radius: 117.6, count: 72, colour: INK, width: 1.6 }),
  );
}

function dial() {
  /** @type {(radius: number, degrees: number) => import('../svg.mjs').Point} */
  const at = (radius, degrees) => polar(ORIGIN, radius, degrees);
  const ogee = path(d`M${at(78, 15)}C${at(94, 15)} ${at(90, 2)} ${at(100, 0)}`, pen(INK, 0.7));
  const interlace = path(d`M${at(78, 0)}C${at(84, 1)} ${at(82, 9)} ${at(100, 15)}`, { ...pen(INK, 0.4), opacity: 0.7 });
  const hourMark = path('M0-111 1.7-106 0-101-1.7-106Z');
  const bay = [mirrored('side', 0, ogee, interlace, disc(at(94, 9), 0.8)), star([0, -88.5], 4), hourMark];
  saveRing(
    'dial',
    ring(71, 0.8),
    studs({ radius: 74.5, count: 96, colour: INK, width: 1.5 }),
    ring(78, 0.45),
    wheel('bay', 12, bay),
    el('g', { opacity: 0.1 }, ring(105.5, 11)),
    ring(100, 0.5),
    ring(111, 1.1),
    times(2, (rank) => studs({ radius: 109.5 - rank * 1.5, count: 180 / 5 ** rank, colour: INK, width: 3 + rank * 3, length: 0.45 })),
    studs({ radius: 114.5, count: 72, colour: INK, width: 1.3 }),
    wheel('cardinal', 4, star([0, -114.5], 5.4)),
  );
}

export function drawRings() {
  halo();
  dial();
}
