// Writes the season pictures and the chat backgrounds: `node xtask/art/landscapes/draw.mjs`.
import { publish } from './paint.mjs';
import { bamboo } from './scenes/bamboo.mjs';
import { conservatory } from './scenes/conservatory.mjs';
import { lake } from './scenes/lake.mjs';
import { library } from './scenes/library.mjs';
import { meadow } from './scenes/meadow.mjs';
import { rain } from './scenes/rain.mjs';
import { rooftops } from './scenes/rooftops.mjs';
import { shore } from './scenes/shore.mjs';
import { paintSeason } from './seasons/place.mjs';
import { spring } from './seasons/spring.mjs';
import { summer } from './seasons/summer.mjs';
import { autumn } from './seasons/autumn.mjs';
import { winter } from './seasons/winter.mjs';

for (const [name, season] of Object.entries({ spring, summer, autumn, winter })) {
  for (const hour of /** @type {const} */ (['night', 'day'])) {
    publish(`art/seasons/${name}-${hour}.svg`, [400, 900], paintSeason(season, hour));
  }
}

for (const [name, paint] of Object.entries({ bamboo, conservatory, lake, library, meadow, rain, rooftops, shore })) {
  publish(`art/scenes/${name}.svg`, [900, 1400], paint());
}
