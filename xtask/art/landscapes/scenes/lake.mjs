// Two swans on a moonlit lake, between curtains of willow.
import { swan } from '../creatures.mjs';
import { dice, lerp, points, spread, whiplash } from '../curves.mjs';
import { cloud, forest, hill, lilyPad, mist, moon, mountains, ripples, stars } from '../land.mjs';
import { GOLD, IVORY, contour, downwards, glow, group, mirrored, place, reflected, scatter, wash } from '../paint.mjs';
import { frond, tuft, waterLily } from '../plants.mjs';

const WATERLINE = 780;

/** @type {(seed: number, reach: number, fill: string) => string} */
function willow(seed, reach, fill) {
  const roll = dice(seed);
  const wand = frond(whiplash([0, 0], 172, 600, 14), { pairs: 24, size: 1.7, splay: 24 });
  return group(
    { fill, ...contour(GOLD, 0.3, 0.6) },
    spread(9, (t) => place(wand, [lerp(-30, reach, t), lerp(150, -400, t) + roll(-70, 50)], { turn: roll(-2, 5) })),
    spread(5, (t) => place(wand, [lerp(-20, reach / 3, t), -250], { turn: 4 })),
  );
}

export function lake() {
  const pad = lilyPad(downwards('#7fa596', '#4f7c7c'));
  const shore = points('-10,716 110,728 230,760 340,778');
  return [
    wash([0, 0, 900, WATERLINE + 1], downwards('#3f5080', '#4d6394', '#7f93b2', '#d9c6b8')),
    stars(scatter(dice(2), 80, [0, 0, 900, 400]), 1.7),
    moon([450, 500], 64),
    place(cloud('#c3c8da'), [640, 566], { size: 1.6 }),
    place(cloud('#aab4d0'), [250, 430], { size: 1.3, flip: true, opacity: 0.7 }),
    wash([0, WATERLINE, 900, 1400], downwards('#b5b4bf', '#6f88ac', '#4d6892', '#3b5078')),
    reflected(
      WATERLINE,
      0.35,
      ...mountains('-10,660 90,612 170,650 260,626 370,694 470,716 580,676 690,620 770,654 840,630 910,660', WATERLINE, {
        rock: '#5d6e9e',
        mist: '#b4b2be',
        light: '#c3c8da',
      }),
      mist([0, 690, 900, WATERLINE], '#d9c6b8', 0.4),
      mirrored(450, forest(shore.slice(0, 3), 12, 0.85, '#4a6288'), hill(shore, WATERLINE, downwards('#4a6288', '#7486a4'))),
    ),
    glow([450, 900], [170, 240], IVORY, 0.4),
    ripples([0, 790, 900, 1380], { count: 60, length: 170, colour: '#b9c6da', opacity: 0.4 }),
    ripples([350, 786, 550, 1200], { count: 70, length: 100, colour: IVORY, opacity: 0.75 }),
    reflected(930, 0.25, place(swan('#a9b6d0'), [372, 930], { size: 1.15 })),
    reflected(918, 0.25, place(swan('#a9b6d0'), [520, 918], { flip: true })),
    points('220,1130 130,1190 290,1220 190,1290 370,1330 700,1160 790,1230 640,1270 730,1340').map((at, index) =>
      place(pad, at, { size: (at[1] - 800) / 150, flip: index % 2 === 0 }),
    ),
    points('226,1126 282,1220 646,1268').map((at) => place(waterLily('#e0a2b8'), at, { size: (at[1] - 800) / 190 })),
    mirrored(
      450,
      willow(3, 330, '#5c7c98'),
      willow(5, 230, '#3f6670'),
      place(tuft(4), [30, 1410], { size: 4, fill: '#37566a', ...contour(GOLD, 0.1) }),
    ),
  ];
}
