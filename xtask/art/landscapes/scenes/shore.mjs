// A lighthouse on its rock, over combed waves.
import { d } from '../../svg.mjs';
import { gull } from '../creatures.mjs';
import { arch, dice, lerp, points, polyline, roughen, spread } from '../curves.mjs';
import { cloud, hill, ripples, stars } from '../land.mjs';
import {
  GOLD,
  IVORY,
  LAMPLIGHT,
  across,
  contour,
  dots,
  downwards,
  glow,
  gradient,
  line,
  mix,
  motif,
  place,
  scatter,
  shape,
  wash,
} from '../paint.mjs';

const HORIZON = 780;
const SLATE = '#4a5670';

/** @returns {string} A motif whose lantern is at the origin. */
function lighthouse() {
  const beam = motif(
    shape(
      'M0-5L-620-96V56L0 5z',
      gradient(
        [
          [0, IVORY, 0],
          [1, '#ffe9b0', 0.85],
        ],
        {},
      ),
    ),
  );
  return motif(
    place(beam),
    place(beam, [0, 0], { flip: true, size: 0.6 }),
    glow([0, 0], [150, 150], LAMPLIGHT),
    shape('M30 240v-44h70v44z', '#d8c8b8'),
    shape('M26 198l6-26h58l18 26z', '#a05c60', contour(GOLD)),
    shape('M-22 30Q-24 160-42 244H42Q24 160 22 30z', across(IVORY, '#e8dccc', '#a8a0ac'), contour(GOLD)),
    shape('M-23.5 74H23.5L26 110H-26zM-29.5 150H29.5L34 188H-34z', across('#c87878', '#8c5060')),
    shape('M-17-18h34v38h-34z', '#fff0bc', contour(SLATE, 2)),
    shape(['M-23-18Q-18-38-3-43L0-62 3-43Q18-38 23-18zM-32 20h64l-9 14h-46z', arch(0, 128, 4, 140), arch(0, 220, 8, 244)], SLATE),
    line('M-6-18v38M6-18v38M-31 20V6h62v14M-22 6v14M22 6v14', SLATE, 1.6),
    shape([arch(56, 214, 5, 228), arch(80, 214, 5, 228)], LAMPLIGHT, contour(SLATE)),
  );
}

function cliff() {
  const roll = dice(4);
  const face = roughen(points('360,900 410,836 446,820 470,750 500,716'), roll, 5);
  const crags = points('500,730 590,716 720,724 830,712 540,790 660,776 780,790 880,770 460,836 600,850 730,852').map(([x, y]) =>
    shape(
      polyline(
        roughen(
          [
            [x - 52, y + 110],
            [x - 26, y + 22],
            [x, y],
            [x + roll(40, 70), y + 10],
            [x + 76, y + 110],
          ],
          roll,
          6,
        ),
      ),
      downwards('#b0949c', SLATE),
      contour(GOLD, 0.7, 0.6),
    ),
  );
  return [
    shape(d`${polyline(face)}L910 700V920z`, downwards('#8c7c88', SLATE), contour(GOLD)),
    hill(points('486,728 530,702 640,694 780,684 910,660'), 730, downwards('#7c9480', '#6c7c78')),
    crags,
    shape(polyline(roughen(points('250,890 280,832 306,826 340,890'), roll, 4)), downwards('#8c7c88', SLATE), contour(GOLD)),
  ];
}

/**
 * One breaker, 300 long, that curls to the left and joins the next of its row.
 * @param {string} water
 * @returns {string} A motif.
 */
function breaker(water) {
  const crest = 'M-150 0C-110 6-62 2-52-22C-46-40-66-46-76-34C-80-60-44-74-8-62C40-46 80-8 150 0';
  const combing = spread(
    5,
    (t) =>
      d`M${lerp(-46, -110, t * t)} ${lerp(-44, 30, t)}C${lerp(-10, -30, t)} ${lerp(-66, 30, t)} ${lerp(40, 0, t)} ${lerp(-10, -30, t)} ${lerp(140, 110, t)} ${lerp(8, 44, t)}`,
  );
  return motif(
    shape(`${crest}h1V150H-151z`, downwards(mix(water, '#cfe2d8', 0.45), water, mix(water, SLATE, 0.6))),
    line(combing, IVORY, 0.8, 0.45),
    line(crest, GOLD, 1.2),
    shape(
      'M-76-34C-82-62-44-77-8-64C14-56 30-45 52-32Q32-36 24-44q-8 4-15-6-9 5-15-5-9 6-15-2-8 7-15 1-4 9-13 5C-60-52-72-46-76-34',
      IVORY,
      { opacity: 0.7 },
    ),
    dots(points('-84,-42 -88,-30 -80,-24 -86,-54 -95,-40'), IVORY, 2.6, 0.8),
  );
}

function surf() {
  const roll = dice(2);
  return spread(7, (t, row) => {
    const size = lerp(0.5, 1.9, t ** 1.3);
    const wave = breaker(mix('#6f9ca8', '#3f7088', t));
    const shift = (row % 2) * 150 * size + roll(-30, 10);
    return spread(Math.ceil(3 / size) + 2, (_, index) =>
      place(wave, [shift + Math.floor((index - 0.4) * 296 * size), lerp(900, 1370, t ** 1.4)], { size }),
    );
  }).flat();
}

export const shore = () => [
  wash([0, 0, 900, HORIZON + 1], downwards('#4f6890', '#7088a8', '#b0a4b4', '#eac4a4')),
  stars(scatter(dice(3), 50, [0, 0, 900, 300]), 1.6),
  place(cloud('#d8c4cc'), [220, 300], { size: 2.1, opacity: 0.75 }),
  place(cloud('#d8c4cc'), [740, 190], { size: 1.5, flip: true, opacity: 0.55 }),
  place(cloud('#f6dcc4'), [210, 690], { size: 1.6, flip: true }),
  place(cloud('#f6dcc4'), [800, 590], { size: 1.3 }),
  wash([0, HORIZON, 900, 1400], downwards('#a4b0b8', '#4f8098', '#3f7088', '#3f7088')),
  ripples([0, HORIZON + 4, 600, 890], { count: 46, length: 100, colour: '#f6dcc4', opacity: 0.7 }),
  ...cliff(),
  place(lighthouse(), [570, 462]),
  points('300,560 352,590 250,604').map((at, index) => place(gull(), at, { size: 2 - index * 0.4, fill: IVORY })),
  surf(),
];
