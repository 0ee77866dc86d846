// Redraws the window, the cabinet and the chart: `node xtask/art/atlas/draw.mjs`.
import { drawChart } from './chart.mjs';
import { drawVessels } from './vessels.mjs';
import { drawWindow } from './window.mjs';

drawWindow();
drawVessels();
drawChart();
