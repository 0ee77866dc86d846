// Writes public/art/flowers: `node xtask/art/flowers/draw.mjs`.
import { save } from '../svg.mjs';
import { autumn } from './autumn.mjs';
import { THEMES } from './palette.mjs';
import { SIZE, panel } from './panel.mjs';
import { spring } from './spring.mjs';
import { summer } from './summer.mjs';
import { winter } from './winter.mjs';

/** @type {[import('./panel.mjs').Season, import('./panel.mjs').Flower[]][]} */
const YEAR = [['spring', spring], ['summer', summer], ['autumn', autumn], ['winter', winter]];

for (const [season, flowers] of YEAR) {
  for (const [index, flower] of flowers.entries()) {
    // A season lists its flowers pair by pair, the left wing first.
    const wing = index % 2 === 0 ? 'left' : 'right';
    for (const theme of THEMES) save(`art/flowers/${flower.name}-${theme.name}.svg`, SIZE, panel(flower, season, wing, theme));
  }
}
