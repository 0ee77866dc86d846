// Golden ginkgo leaves on boughs that swing round the moon.
import { d, polar, times } from '../svg.mjs';
import { curve, heading, mix } from './geometry.mjs';
import { bough, halo, jewel, pearls } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const GROUND = { night: '14041a 3a0830 70103c b02444 e86050', day: 'cc8890 e4a8a8 f4ccbc fce8d4 fffaec' };
const TURNING = { night: '0c3c24 3c7c2c a8b838 f8f090', day: '5f8458 94b070 ccd48c f8f4c0' };
const STALK = 38;

/** Each bough's course, its width at the foot, and how many leaves it bears. */
const BOUGHS = /** @type {const} */ ([
  ['M270 800C230 660 520 660 512 420C506 260 490 150 370 96', 20, 12],
  ['M284 860C290 760 400 730 480 766', 14, 4],
  ['M250 764C200 730 150 750 124 790', 11, 2],
  ['M296 890C290 700 80 680 88 420C94 260 110 150 230 96', 40, 12],
]);

/** @type {(studio: Studio, glass: import('./palette.mjs').Glass, level: number) => string} A notched fan whose stalk starts on the origin. */
function fanLeaf(studio, glass, level) {
  const ribs = 6;
  /** @type {(step: number, bulge?: number) => import('../svg.mjs').Point} */
  const rim = (step, bulge = 0) => polar([0, -STALK - 10], (step === ribs / 2 ? 35 : 54) + bulge, mix(-72, 72, step / ribs));
  /** @type {(step: number) => import('../svg.mjs').Point} */
  const waist = (step) => [(step - ribs / 2) * 1.6, -STALK - 22];
  const panes = times(ribs, (step) =>
    pane(d`M0 ${-STALK + 6}Q${waist(step)} ${rim(step)}Q${rim(step + 0.5, step === 2 || step === 3 ? 11 : 5)} ${rim(step + 1)}Q${waist(step + 1)} 0 ${-STALK + 6}z`, studio.fade(glass, level - 0.4, level + (step % 2 ? 0.06 : 0.18))),
  );
  return studio.motif(studio.contoured(pane(d`M-1.5 0Q-9-16-2 ${-STALK}h4Q-5-16 1.5 0z`, studio.colour(glass, level)), panes));
}

/** @type {import('./geometry.mjs').Surface} Upright bands that sway like smoke. */
const breeze = (u, v) => [mix(-50, 650, v) + 38 * Math.sin(u * 8 + v * 3) + 8 * Math.sin(u * 5 + v * 22), mix(20, 880, u)];

/** @type {import('./frame.mjs').Design} */
export const ginkgo = {
  border: { ground: GLASS.teal, leaves: GLASS.amber, jewels: GLASS.ruby },
  glaze(studio) {
    const gold = fanLeaf(studio, GLASS.amber, 0.86);
    const leaves = [gold, fanLeaf(studio, GLASS.amber, 0.7), gold, fanLeaf(studio, TURNING, 0.75)];
    const berries = studio.motif(wire('M0 0Q-2 14-9 26M0 0Q4 18 8 34', 1.4), jewel(studio, GLASS.copper, 8, [-10, 32]), jewel(studio, GLASS.amber, 8, [9, 41]));
    const foliage = BOUGHS.flatMap(([path, , count]) =>
      times(count, (index) => {
        const t = mix(0.22, 1, index / (count - 1));
        const lean = t === 1 ? 0 : (index % 2 ? 1 : -1) * (48 + studio.jitter(16));
        const at = curve(path)(t);
        return (index % 4 === 1 ? place(berries, at) : '') + place(studio.pick(leaves), at, heading(curve(path), t) + lean, mix(1.22, 0.86, t) + studio.jitter(0.1));
      }),
    );
    const loose = [[290, 620, -24, 0.9], [330, 410, 150, 0.7], [380, 880, 30, 0.7], [236, 872, -50, 0.7], [480, 884, 40, 0.6]];
    return [
      studio.mosaic(breeze, { rows: 15, cuts: 6, glass: GROUND, level: (u, v) => 0.8 - Math.hypot(u - 0.45, v - 0.5) * 1.25 }),
      studio.contoured(BOUGHS.map(([path, width]) => bough(studio, path, width, 5, width > 20 ? 3 : 1))),
      foliage,
      halo(studio, GLASS.teal, 80, 100, 0.6),
      halo(studio, GLASS.amber, 100, 110, 0.85),
      pearls(studio, GLASS.opal, 111),
      loose.map(([x, y, turn, size]) => place(studio.pick(leaves), [x, y], turn, size)),
    ];
  },
};
