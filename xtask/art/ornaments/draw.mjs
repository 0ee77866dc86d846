// Redraws the ornaments, the landing pictures and the app icons: `node xtask/art/ornaments/draw.mjs`.
// Needs `rsvg-convert` and ImageMagick. The icon sprite, public/art/icons.svg, is edited directly.
import { drawAppIcons } from './app-icons.mjs';
import { drawArches } from './arch.mjs';
import { drawBloom } from './bloom.mjs';
import { drawMasks } from './masks.mjs';
import { drawMoon } from './moon.mjs';
import { drawRings } from './rings.mjs';

drawMasks();
drawRings();
drawArches();
drawBloom();
drawMoon();
drawAppIcons();
