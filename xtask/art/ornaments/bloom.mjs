// The rose at the heart of the dial by day: petals a golden angle apart, each smaller than the last.
import { el, save, seeded, times } from '../svg.mjs';
import { disc, gradient, ORIGIN, path, pen, placed, use } from './kit.mjs';

const GOLDEN_ANGLE = 137.508;
const PETALS = 46;

/** Petals are 100 long and stand on the origin; a rim is the edge that shows. Open ones come first. */
const RIMS = [
  'M-44-38C-66-58-54-86-30-90C-18-100-6-96 2-100C12-96 26-99 36-88C58-80 62-54 44-36',
  'M-52-34C-70-56-56-84-32-90C-14-100 0-97 8-98C42-98 76-68 54-30',
  'M-74-10C-88-56-48-98 0-98C46-98 84-60 70-18',
];

export function drawBloom() {
  const random = seeded(3);
  const shapes = RIMS.map((rim, kind) =>
    el(
      'g',
      { id: `petal${kind}` },
      // Widening translucent strokes stand in for a blurred shadow.
      [5, 10, 16].map((width) => path(rim, { ...pen('#4a0820', width), opacity: kind ? 0.11 : 0.03, 'stroke-linecap': 'round' })),
      path(`${rim}L0 8Z`, { fill: `url(#tint${kind})` }),
      path(rim, { ...pen('#fde4e0', 0.9 + kind * 0.7), opacity: 0.8, 'stroke-linecap': 'round' }),
    ),
  );
  const tints = [
    ['#a42b5e', '#e08ca4', '#f8d3d2'],
    ['#8c1a48', '#cc5580', '#f2b2be'],
    ['#640e30', '#ac2c5c', '#e2809e'],
  ].map(([shade, body, rim], kind) =>
    gradient('radial', { id: `tint${kind}`, gradientUnits: 'userSpaceOnUse', cx: 0, cy: 0, r: 100 }, [0.48, shade], [0.78, body], [1, rim]),
  );
  const petals = times(PETALS, (index) => {
    const age = index / PETALS;
    const kind = [0.17, 0.43, 1].findIndex((limit) => age < limit);
    return use(`petal${kind}`, placed(ORIGIN, (0.04 + 0.61 * (1 - age) ** 1.15) * (0.98 + random() * 0.04), (index * GOLDEN_ANGLE + random() * 10) % 360));
  });
  save('art/landing/rose.svg', [140, 140], el('defs', {}, tints, shapes), el('g', placed([70, 70]), petals, disc(ORIGIN, 1.2, { fill: '#4a0820' })));
}
