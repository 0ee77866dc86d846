// A tile of film grain at 4% opacity. As a PNG it costs nothing to repaint, unlike an SVG filter.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { seeded, times } from './svg.mjs';

const SIZE = 96;
const ALPHA = Math.round(255 * 0.04);
const random = seeded(1);
const pixels = times(SIZE * SIZE, () => (random() < 0.5 ? [0, 0, 0, 0] : [150, 130, 110, ALPHA])).flat();
const file = fileURLToPath(new URL('../../public/art/grain.png', import.meta.url));
execFileSync('convert', ['-size', `${SIZE}x${SIZE}`, '-depth', '8', 'rgba:-', '-strip', file], { input: Buffer.from(pixels) });
