// The rose at the heart of the dial by day: petals a golden angle apart, each smaller than the last.
import { el, save, seeded, times } from '../svg.mjs';
import { gradient, ORIGIN, path, pen, placed, use } from './kit.mjs';

const GOLDEN_ANGLE = 137.508;
const PETALS = 36;
const WHORL = 5;

/** Petals are 100 long and stand on the origin; a rim is the edge that shows. Open ones come first. */
const RIMS = [
  'M-30-30C-62-46-62-80-36-88C-24-99-10-95 0-102C10-95 28-99 39-86C62-76 58-44 30-30',
  'M-36-26C-68-40-68-76-42-84C-30-99-12-96 2-101C16-93 36-96 46-79C66-68 62-38 36-24',
  'M-66 2C-86-40-62-84-22-93C-6-102 20-98 36-86C68-70 70-36 50-14',
];

export function drawBloom() {
  const random = seeded(3);
  const shapes = RIMS.map((rim, kind) =>
    el(
      'g',
      { id: `petal${kind}` },
      // Widening translucent strokes stand in for a blurred shadow.
      (kind ? [4, 9, 15] : [2, 4]).map((width) => path(rim, { ...pen('#7a1038', width), opacity: 0.14, 'stroke-linecap': 'round' })),
      path(`${rim}L0 8Z`, { fill: `url(#tint${kind})` }),
      path(rim, { ...pen('#fde4e0', 0.9 + kind * 0.7), opacity: 0.8, 'stroke-linecap': 'round' }),
    ),
  );
  const tints = [
    ['#981f4e', '#d8728f', '#f6c8c8'],
    ['#7c1238', '#c2406a', '#f0a6b2'],
    ['#5c0a28', '#a42250', '#dc6c8c'],
  ].map(([shade, body, rim], kind) =>
    gradient('radial', { id: `tint${kind}`, gradientUnits: 'userSpaceOnUse', cx: 0, cy: 0, r: 100 }, [0.48, shade], [0.78, body], [1, rim]),
  );
  const petals = times(PETALS, (index) => {
    // The first whorl keeps its full size, so that the flower is round.
    const depth = Math.max(0, index - WHORL) / (PETALS - WHORL);
    const kind = [0.1, 0.4, 1].findIndex((limit) => depth < limit);
    const size = 0.025 + 0.635 * (1 - depth) ** 1.2;
    return use(`petal${kind}`, placed(ORIGIN, size, (index * GOLDEN_ANGLE + random() * 10) % 360));
  });
  save('art/landing/rose.svg', [140, 140], el('defs', {}, tints, shapes), el('g', placed([70, 70]), petals));
}
