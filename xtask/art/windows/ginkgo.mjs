// Golden ginkgo leaves on boughs that swing round the moon.
import { d, polar, times } from '../svg.mjs';
import { MOON, ORIGIN, curve, heading, mix } from './geometry.mjs';
import { bough, halo, jewel, pearls } from './ornament.mjs';
import { GLASS } from './palette.mjs';
import { leaded, pane, place, wire } from './studio.mjs';

/** @typedef {import('./studio.mjs').Studio} Studio */

const GROUND = { night: '14041a 3a0830 70103c b02444 e86050', day: 'cc8890 e4a8a8 f4ccbc fce8d4 fffaec' };
const STALK = 38;

/** Each bough's course, its width at the foot, and how many leaves it bears. */
const BOUGHS = /** @type {const} */ ([
  ['M236 690C330 600 520 580 506 380C498 250 470 150 380 112', 18, 10],
  ['M262 800C330 730 420 700 500 740', 14, 4],
  ['M226 680C190 720 130 720 96 770', 11, 3],
  ['M290 890C290 700 80 660 90 420C96 260 120 150 250 100', 40, 11],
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
  return studio.motif(studio.contoured(wire(d`M0 0Q-7-16 0 ${-STALK + 4}`, 2.2), panes));
}

/** @type {import('./geometry.mjs').Surface} Upright bands that sway like smoke. */
const breeze = (u, v) => [mix(-50, 650, v) + 38 * Math.sin(u * 8 + v * 3) + 8 * Math.sin(u * 5 + v * 22), mix(20, 880, u)];

/** @type {import('./frame.mjs').Design} */
export const ginkgo = {
  border: { ground: GLASS.teal, leaves: GLASS.amber, jewels: GLASS.ruby },
  glaze(studio) {
    const gold = fanLeaf(studio, GLASS.amber, 0.82);
    const leaves = [gold, fanLeaf(studio, GLASS.amber, 0.62), gold, fanLeaf(studio, GLASS.emerald, 0.88)];
    const berries = studio.motif(wire('M0 0Q-2 14-9 26M0 0Q4 18 8 34', 1.4), jewel(studio, GLASS.copper, 8, [-10, 32]), jewel(studio, GLASS.amber, 8, [9, 41]));
    const foliage = BOUGHS.flatMap(([path, , count]) =>
      times(count, (index) => {
        const t = mix(0.22, 1, index / (count - 1));
        const lean = t === 1 ? 0 : (index % 2 ? 1 : -1) * (48 + studio.jitter(16));
        const at = curve(path)(t);
        return (index % 4 === 1 ? place(berries, at) : '') + place(studio.pick(leaves), at, heading(curve(path), t) + lean, mix(1.08, 0.78, t) + studio.jitter(0.1));
      }),
    );
    const fallen = [[330, 420, 150, 0.6], [300, 540, 40, 0.7], [380, 880, 30, 0.7], [200, 876, -50, 0.75], [480, 884, 40, 0.6]];
    return [
      studio.mosaic(breeze, { rows: 15, cuts: 6, glass: GROUND, level: (u, v) => 0.9 - Math.hypot(u - 0.45, v - 0.5) * 1.25 }),
      halo(studio, GLASS.teal, 80, 124, 0.45),
      leaded(1.6, studio.wheel(14, MOON, place(gold, polar(ORIGIN, 68, 0), 0, 0.5))),
      pearls(studio, GLASS.opal, 125),
      studio.contoured(BOUGHS.flatMap(([path, width]) => bough(studio, path, width, 5, width > 20 ? 3 : 1))),
      foliage,
      fallen.map(([x, y, turn, size]) => place(studio.pick(leaves), [x, y], turn, size)),
    ];
  },
};
