// Redraws the press, its drawer and the cuts that the papers are printed with: `node xtask/art/ephemera/draw.mjs`.
import { drawBrass } from './brass.mjs';
import { drawDaily } from './daily.mjs';
import { drawNight } from './night.mjs';
import { drawNotices } from './notices.mjs';
import { drawSurprise } from './surprise.mjs';
import { drawTravel } from './travel.mjs';
import { drawTrim } from './trim.mjs';

for (const draw of [drawBrass, drawTrim, drawDaily, drawTravel, drawNotices, drawNight, drawSurprise]) draw();
