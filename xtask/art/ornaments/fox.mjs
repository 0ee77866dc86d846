// The companion's fox: sitting, head on one side, eyes shut, in a square of 96.
import { el } from '../svg.mjs';
import { whip } from './curves.mjs';
import { mirrored, outline, path, placed } from './kit.mjs';

/** @typedef {{ coat: string, pale: string, ground: string, nose: string }} FoxPaint */

const BODY = 'M29 42C22 52 25 62 29 70C31 76 31 82 30 87C26 87 25 91 28 91H54C72 86 68 68 58 59C52 54 49 48 49 42Z';
const BIB = 'M30 45C25 53 28 60 32 64L32.5 61C34 66 36 69 39 72C40 67 43 64 44 60L45 62.5C48 56 48 50 46 45Z';
const TAIL = 'M46 91C70 96 91 84 91 63C91 48 76 44 81 28C67 33 60 45 64 57C68 70 66 85 46 91Z';
const TAIL_TIP = 'M78.5 31C68 36 63 45 65.6 55C67 53 68 51 68.4 49C70 53 73 55 75 59C76 56 76 53 75.6 50.5C79 53 83 54 87 57C83 47 76 43 78.5 31Z';
const HEAD = 'M0-12C4-12 6-11.5 8-10.5C11-17 16-23 21-25C23.5-18 22.5-10 19.5-4C20.5 0 23 3.5 27 5C25 7 23 7.5 21 7.7L22 10C15 11 10 13.5 6 17C4 19 2 20 0 20H-.3V-12Z';
const CHEEK = 'M23.5 5.4C15 3 6.5 6.5 2 16.5L3 18C8 12.5 13 10.5 19.6 9L18.8 6.8Z';
const EAR = 'M11.5-9.5C13.5-14 16.5-18.5 19.5-20.5C20.7-16 20-10.5 17.7-6C16-8 14-9 11.5-9.5Z';
const NOSE = 'M-2.7 16.6Q0 15.4 2.7 16.6Q2.4 19.6 0 20.2Q-2.4 19.6-2.7 16.6Z';

/**
 * The head alone, about the origin.
 * @type {(paint: FoxPaint) => string}
 */
export function foxHead({ coat, pale, ground, nose }) {
  const eye = el('g', { fill: ground }, whip('M5.5 2.4C8.5 4.4 13 2.8 15.5 -1.2', 1.8));
  return mirrored('face', 0, path(HEAD, { fill: coat }), path(CHEEK + EAR, { fill: pale }), eye) + path(NOSE, { fill: nose });
}

/** @type {(paint: FoxPaint) => string} */
export function fox(paint) {
  const { coat, pale, ground } = paint;
  // A margin of ground parts the head and the tail from the body behind them.
  const margin = { fill: ground, ...outline(ground, 2.2), 'stroke-linejoin': 'round' };
  return el(
    'g',
    { fill: coat },
    path(BODY),
    path(BIB, { fill: pale }),
    el('g', { fill: ground }, whip('M39 73C38 79 38.5 85 37.5 91', 1.1), whip('M57 68C48 69 45 78 46 88', 1.2)),
    path(TAIL, margin),
    path(TAIL),
    path(TAIL_TIP, { fill: pale }),
    el('g', { fill: ground }, whip('M82 61C85 73 78 84 64 89', 1.1), whip('M73 63C75 71 73 78 67 83', 0.8)),
    el('g', placed([37, 31], 1, -9), mirrored('margin', 0, path(HEAD, margin)), foxHead(paint)),
  );
}
