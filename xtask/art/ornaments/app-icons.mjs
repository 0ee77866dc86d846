// The favicon, and the home-screen icons, which `rsvg-convert` rasterises and ImageMagick reduces to a palette.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { el, save } from '../svg.mjs';
import { LEAF_HALVES, openRose } from './flora.mjs';
import { fox, foxHead } from './fox.mjs';
import { crescent, disc, ORIGIN, path, pen, placed, star, studs } from './kit.mjs';
import { NIGHT } from './palettes.mjs';

const { ground, line, pearl } = NIGHT;
// Flat colours keep the PNGs small.
const FOX = { coat: '#d4af6c', pale: '#f8eed8', ground, features: '#38121f' };
const ROSE = { deep: '#8a2448', mid: '#b04063', light: '#dc8ca4', lead: ground };

/** The fox in a beaded halo of radius 100, about the origin. */
const emblem = () => [
  disc(ORIGIN, 99, pen(line, 1.8)),
  studs({ radius: 92.5, count: 60, colour: line, width: 4.2 }),
  disc(ORIGIN, 86, pen(line, 1)),
  el('g', placed([41, -47], 1, -50), crescent(16, { fill: pearl })),
  el('g', { fill: line }, star([12, -69], 5), star([-68, -8], 5), star([67, -16], 3.5)),
  el('g', placed([-66, -66], 1.36), fox(FOX)),
  ...[-50, -5].map((turn) => el('g', placed([-46, 34], 1.1, turn), LEAF_HALVES.map((half) => path(half, { fill: NIGHT.leaf[1] })))),
  el('g', placed([-43, 42], 0.36, -15), openRose(ROSE, 2.4)),
];

/**
 * @param {string} name
 * @param {number} pixels
 * @param {number} span The share of the width that the halo takes.
 */
function rasterise(name, pixels, span) {
  const input = el(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', viewBox: '-100 -100 200 200' },
    el('g', placed(ORIGIN, span), emblem()),
  );
  const output = fileURLToPath(new URL(`../../../public/icons/${name}.png`, import.meta.url));
  const png = execFileSync('rsvg-convert', [`--width=${pixels}`, `--height=${pixels}`, `--background-color=${ground}`], { input });
  execFileSync('convert', ['png:-', '-strip', '+dither', '-colors', '96', `png8:${output}`], { input: png });
}

export function drawAppIcons() {
  // At 16 px only the head is legible.
  const arch = path('M1 63V32a31 31 0 0 1 62 0V63Z', { ...pen(line, 2), fill: ground });
  save('icons/icon.svg', [64, 64], arch, el('g', placed([32, 39], 1.02), foxHead(FOX)));
  rasterise('icon-192', 192, 0.9);
  rasterise('icon-512', 512, 0.9);
  rasterise('maskable-512', 512, 0.78);
  rasterise('apple-touch-icon', 180, 0.86);
}
