// Redraws the pictures of the calendar, wellbeing and finance rooms: `node xtask/art/calendar/draw.mjs`.
import { drawAlmanac } from './almanac.mjs';
import { drawCandles } from './candles.mjs';
import { drawGarden } from './garden.mjs';
import { drawPurse } from './purse.mjs';

drawAlmanac();
drawCandles();
drawGarden();
drawPurse();
