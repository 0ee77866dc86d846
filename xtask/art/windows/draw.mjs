// Writes every window to public/art/windows: node xtask/art/windows/draw.mjs
import { save } from '../svg.mjs';
import { dragonfly } from './dragonfly.mjs';
import { fox } from './fox.mjs';
import { assemble } from './frame.mjs';
import { HEIGHT, WIDTH } from './geometry.mjs';
import { ginkgo } from './ginkgo.mjs';
import { lotus } from './lotus.mjs';
import { peacock } from './peacock.mjs';
import { rose } from './rose.mjs';
import { tide } from './tide.mjs';
import { wisteria } from './wisteria.mjs';

for (const [name, design] of Object.entries({ rose, wisteria, peacock, dragonfly, lotus, fox, tide, ginkgo })) {
  for (const hour of /** @type {const} */ (['night', 'day'])) {
    save(`art/windows/${name}-${hour}.svg`, [WIDTH, HEIGHT], assemble(design, hour));
  }
}
