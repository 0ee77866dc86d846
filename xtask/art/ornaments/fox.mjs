// The companion's fox: sitting, head on one side, eyes shut, in a square of 96.
import { el } from '../svg.mjs';
import { whip } from './curves.mjs';
import { mirrored, outline, path, placed } from './kit.mjs';

/** @typedef {{ coat: string, pale: string, ground: string, features: string }} FoxPaint */

const BODY = 'M29 42C22 52 25 62 29 70C31 76 31.5 82 30.5 87C26.5 87 25.5 91 28.5 91H54C72 86 68 68 58 59C52 54 49 48 49 42Z';
const BIB = 'M29.6 44C24.6 53 27 60 31.5 65L32 62C34 67 36 70 39 73C40 68 43 65 44 61L45 63.5C48.5 57 48 50 46 43Z';
const TAIL = 'M46 91C70 96 91 84 91 63C91 48 76 44 81 28C67 33 60 45 64 57C68 70 66 85 46 91Z';
const TAIL_TIP = 'M78.5 31C68 36 63 45 65.6 55C67 53 68 51 68.4 49C70 53 73 55 75 59C76 56 76 53 75.6 50.5C79 53 83 54 87 57C83 47 76 43 78.5 31Z';
const HEAD = 'M0-13C3-13 5.5-12.5 7.5-11.5C10-17.5 15-23 21-25C24-18 23-10 20-4C21 0 23 3.5 26.5 5C25 6.7 23.5 7.4 21.7 7.7L22.5 10C17 13 11 13.5 6.5 16.3C4 18 2.5 19.3 0 19.3H-.3V-13Z';
const MUZZLE = 'M0 13C3.5 13 1.5 0 11.5-.8C17-1.2 19 3 24.4 5.2Q22.6 6.6 20.2 6.9L21.1 9.5C16 12 10.5 12.5 6 15.4C3.5 17 2.2 18.3 0 18.3Z';
const EAR = 'M10.5-10.5C12.5-15 16-19.5 19.7-21.4C21.3-16.5 20.5-11 18.2-6.3C16.5-8.5 13.5-10 10.5-10.5Z';
const NOSE = 'M-2.8 13.4Q0 11.6 2.8 13.4Q2.4 16 0 16.6Q-2.4 16-2.8 13.4Z';

/**
 * The head alone, about the origin.
 * @type {(paint: FoxPaint) => string}
 */
export function foxHead({ coat, pale, features }) {
  const eye = el('g', { fill: features }, whip('M7.2 5C9.5 8 14 7.5 16.4 4', 1.7));
  const muzzle = path(MUZZLE, { fill: pale, ...outline(pale, 0.2) });
  return [
    mirrored('skull', 0, path(HEAD, { fill: coat })),
    mirrored('face', 0, muzzle, path(EAR, { fill: pale }), eye),
    path(NOSE, { fill: features }),
  ].join('');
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
