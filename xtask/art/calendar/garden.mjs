// Finance: the rose garden, its railing and its sky.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { BUD, openRose, SEPALS } from '../ornaments/flora.mjs';
import { fox } from '../ornaments/fox.mjs';
import { disc, gradient, mirrored, ORIGIN, outline, path, pen, placed, sprout, star, studs } from '../ornaments/kit.mjs';
import { line } from '../rooms/shared.mjs';
import { d, el, seeded, times } from '../svg.mjs';
import { GILT, saveMask, savePicture, saveStretching } from './shared.mjs';

/** Deep, middle and light: crimson, gold, blush, violet, ivory and coral. */
const VARIETIES = [
  ['#5e0f26', '#a82444', '#dd5a6c'],
  ['#8f5c14', '#d9a032', '#f7da80'],
  ['#a04066', '#de86a4', '#fbcdd6'],
  ['#43307a', '#7f68b8', '#c0aee6'],
  ['#a08c66', '#e0d2b0', '#fffaea'],
  ['#9c3418', '#e06e3e', '#fbb284'],
];
const GREEN = '#5b8458';

/** Each file holds the open rose and, beside it, the bud. */
function roses() {
  for (const [index, [deep, mid, light]] of VARIETIES.entries()) {
    const tints = [[mid, deep], [mid, deep], [light, mid]].map(([from, to], tone) =>
      gradient('linear', { id: `t${tone}`, x2: 0.3, y2: 1 }, [tone ? 0.3 : 0, from], [tone ? 1 : 0.4, to]),
    );
    const paint = { deep: 'url(#t0)', mid: 'url(#t1)', light: 'url(#t2)', lead: deep };
    const bud = [path(BUD, { fill: paint.light, ...outline(deep, 0.4) }), path('M1-18C-3-13 0-8 3-6', pen(deep, 0.4)), path(SEPALS, { fill: GREEN, ...outline(GILT, 0.3) })];
    savePicture(`rose-${index}`, [208, 104], tints, el('g', placed([52, 52]), openRose(paint, 1.3)), el('g', placed([156, 82], 3.2), bud));
  }
}

/** It hangs from the flower, and the ground cuts it off wherever the rose is short. */
function stem() {
  const cane = 'M30 0C30 30 24 50 27 80S36 130 32 165S24 220 28 255S32 290 30 320';
  const leaf = el(
    'g',
    { id: 'leaf', ...outline(GILT, 0.5), 'stroke-linejoin': 'round' },
    path('M0-4C-10-7-10-19 2-28C-1-20-1-12 0-4Z', { fill: '#6f9a66' }),
    path('M0-4C-1-12-1-20 2-28C6-21 12-9 0-4Z', { fill: '#3d6648' }),
    path('M0 0V-4M-.4-8-5.4-12M-.6-13-5-17M-.2-18-2.6-22M-.4-8 5-11M-.6-13 4.6-16', { fill: 'none', 'stroke-width': 0.35 }),
  );
  const shoots = sprout('leaf', spine('M30 320C32 290 32 290 28 255S28 200 32 165S30 110 27 80S30 30 30 0'), [
    [0.84, 52, 0.9], [0.76, -48, 0.95], [0.62, 40, 0.85], [0.5, -50, 1], [0.38, 50, 1], [0.26, -46, 0.9], [0.14, 48, 0.95],
  ]);
  const tendrils = el('g', { fill: GILT }, tendril('M31 124C26 114 14 116 13 106', 1, 5.5), tendril('M27 236C32 226 46 230 47 219', 1, -5.5));
  savePicture('stem', [60, 320], el('defs', {}, leaf), tendrils, shoots, path(cane, pen(GREEN, 2.4)), path(cane, { ...pen(GILT, 0.6), transform: 'translate(-.7)' }));
}

function railing() {
  const iron = [line('M0 90V22M0 40Q14 40 28 14M0 76H28M0 80H28', 1), path('M0 10Q5 19 0 24Z'), tendril('M28 76C28 60 8 66 8 53', 1.6, 6.5), line('M28 14V90', 0.6)];
  saveStretching('railing', [56, 90], mirrored('half', 28, iron), star([28, 9], 5));
}

function grass() {
  const random = seeded(8);
  const blades = times(29, (index) => {
    const [x, lean, height] = [1 + index * 2.5, (random() - 0.5) * 12, 6 + random() * 14];
    return d`M${x - 1.3} 22Q${x} ${22 - height * 0.7} ${Math.min(71, Math.max(1, x + lean))} ${22 - height}Q${x + 1} ${22 - height * 0.5} ${x + 1.3} 22`;
  });
  saveStretching('grass', [72, 24], path(blades.join('')), path('M0 24V18H72V24Z'));
}

/** The moon itself is the page's, and stands at (540, 84). */
function sky() {
  const random = seeded(21);
  const stars = times(46, (index) => {
    const [x, y] = [628 + index * 9.6, 14 + random() * 200];
    return index % 4 ? disc([x, y], 0.9, { opacity: 0.7 }) : star([x, y], 3 + random() * 3);
  });
  const clouds = [
    tendril('M566 150C600 132 630 156 672 142C690 136 696 124 690 116', 2.6, -11),
    whip('M590 154C630 150 660 164 712 148S770 140 800 146', 1.6),
    tendril('M720 92C760 74 800 104 846 88C862 82 868 70 862 62', 2.2, -10),
    whip('M752 98C790 100 820 112 872 96S930 88 960 94', 1.4),
    tendril('M880 168C920 152 950 178 992 164C1006 158 1010 148 1005 141', 2, -9),
  ];
  const halo = [
    disc(ORIGIN, 74, { fill: '#000' }),
    disc(ORIGIN, 47, pen('#fff', 0.6)),
    studs({ radius: 51.5, count: 60, colour: '#fff', width: 1.8 }),
    studs({ radius: 61, count: 72, colour: '#aaa', width: 10, length: 0.6 }),
    studs({ radius: 65, count: 12, colour: '#fff', width: 18, length: 0.9 }),
  ];
  const watcher = el('g', placed([630, 101], 0.48), fox({ coat: '#fff', pale: '#aaa', ground: '#000', features: '#000' }));
  saveMask('sky', [1080, 230], mirrored('east', 540, stars, el('g', { fill: '#bbb' }, clouds)), el('g', placed([540, 84]), halo), disc([654, 122], 22, { fill: '#000' }), watcher);
}

export function drawGarden() {
  for (const draw of [roses, stem, railing, grass, sky]) draw();
}
