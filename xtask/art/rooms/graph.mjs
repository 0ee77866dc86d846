// The graph room: a bell jar, left empty for the graph, and the rose that is kept under it.
import { spine, tendril, whip } from '../ornaments/curves.mjs';
import { openRose } from '../ornaments/flora.mjs';
import { disc, gradient, mirrored, outline, path, pen, placed, sprout, star, use } from '../ornaments/kit.mjs';
import { NIGHT } from '../ornaments/palettes.mjs';
import { d, el, save, times } from '../svg.mjs';
import { LEAF, line, panel, pearls, rose, ROSEBUD, saveMask, stalk } from './shared.mjs';

function bellJar() {
  const glass = [line('M300 78C452 78 556 150 556 310V652Q556 664 563 670', 1.6), line('M300 84C448 84 550 154 550 310V668', 0.6, 0.55)];
  const finial = [
    path('M300 4C303 16 317 22 317 36C317 46 307 50 304 55H300', panel(1.3, '#222')),
    line('M300 12C302 22 309 27 309 37C309 45 303 49 302 55', 0.6),
    path('M300 55H310Q313 57.5 310 60H305C305 70 318 74 336 79L300 78', panel(1.1, '#444')),
    tendril('M308 66C322 74 346 72 347 56', 2, -11),
    tendril('M332 76C352 78 372 78 380 74C385 71 386 68 385 64', 1.5, -6.5),
    use('leaf', placed([374, 80], 1.15, 86)),
  ];
  const frieze = spine('M322 722C346 738 368 728 388 716S432 704 456 718S496 730 516 720');
  const climber = spine('M558 745C584 736 594 706 580 676S566 620 576 592S582 556 579 540');
  const plinth = [
    path('M300 670H564Q571 676 564 682H300', panel(1.4)),
    pearls('M304.5 676H564', 3.2, 9),
    line('M558 682C556 690 546 690 544 696C540 712 542 730 552 744M300 692H546', 1.3),
    line('M334 697H537C534 712 535 726 541 739H334', 0.5, 0.6),
    stalk(frieze, 2.2),
    tendril('M348 731C362 731 372 722 370 712', 1.3, -8),
    tendril('M396 711.6C414 704 432 712 431 724', 1.4, 9),
    tendril('M466 723C480 728 491 722 490 712', 1.2, -7),
    sprout('leaf', frieze, [[0.04, -66, 1], [0.3, 46, 1], [0.64, -36, 0.9], [0.67, 30, 0.8]]),
    sprout('bud', frieze, [[0.99, 0, 0.7]]),
    path('M300 744H560Q567 748.5 560 753H300', panel(1.4)),
    path('M550 753C564 768 544 778 554 787Q560 791 567 786C567 797 550 799 541 792C530 783 534 768 510 764C490 761 476 760 462 753Z', panel(1.3, '#333')),
    whip('M506 757C534 758 542 768 541 780', 2),
    tendril('M516 766C496 760 474 762 472 776', 1.7, -9),
    tendril('M300 784C310 764 336 756 362 760C374 762 380 768 379 775', 2.2, 8),
    whip('M366 760C396 766 420 756 450 756', 1.4),
    use('leaf', placed([392, 762], 1.1, 102)),
    stalk(climber, 2.4),
    tendril('M581 722C588 706 578 696 568 698', 1.2, -7),
    tendril('M572 654C568 638 576 628 586 627', 1.2, 6.5),
    sprout('leaf', climber, [[0.4, 42, 1], [0.76, 30, 1], [0.83, -40, 0.85]]),
    sprout('bud', climber, [[0.995, 6, 0.95]]),
  ];
  const highlights = [
    whip('M62 250C76 176 132 120 220 100', 6),
    whip('M57 290C56 380 57 480 57 590', 5),
    whip('M543 630C543 540 544 460 543 380', 3.4),
    whip('M450 124C490 146 520 182 534 230', 3),
  ];
  saveMask(
    'bell-jar',
    [600, 800],
    el('defs', {}, LEAF, ROSEBUD),
    el('g', { opacity: 0.3 }, highlights),
    mirrored('half', 300, glass, finial, plinth.flat()),
    disc([300, 718], 32, panel(1.3)),
    disc([300, 718], 28.5, pen('#fff', 0.5)),
    rose([300, 718], 24),
    star([300, 790], 7),
  );
}

function jarRose() {
  // A gold dark enough to show on parchment as well as at night.
  const gold = '#c4a060';
  const tints = Object.entries({ deep: ['#9c2444', '#54101f'], mid: ['#c03c5a', '#741630'], light: ['#e2808c', '#a02846'], green: ['#7c8c58', '#34482f'] }).map(([id, [top, foot]]) =>
    gradient('linear', { id, x2: 0, y2: 1 }, [0, top], [1, foot]),
  );
  const veins = times(4, (index) => {
    const y = -16 - index * 11;
    const reach = [14, 16, 14, 9][index];
    return d`M${-reach} ${y - 13}Q${-reach / 2} ${y - 3} ${index * 0.3} ${y}Q${reach / 2} ${y - 3} ${reach + 1} ${y - 12}`;
  });
  const leaf = el(
    'g',
    { id: 'leaf', ...outline(gold, 1), 'stroke-linejoin': 'round' },
    path('M0-10C-14-13-21-24-20-36L-18-34-18-46-15.6-43.6-13.6-55-11.6-52C-8-63-1-68 6-79C7-70 11-64 14-57L15.6-60 18-47 20-49 20-37 22-38C21-24 13-13 0-10Z', { fill: 'url(#green)' }),
    path(veins.join(''), pen(gold, 0.55)),
    path('M0 0C-1-28 0-54 6-79', pen(gold, 1.3)),
  );
  const stem = 'M100 120C96 170 112 206 104 256S92 340 100 402';
  const cane = spine(stem);
  save(
    'art/rooms/jar-rose.svg',
    [200, 400],
    el('defs', {}, tints, leaf, path('M-3 0Q4-3 9-1Q4-6 -1-9Z', { id: 'thorn', fill: gold })),
    el('g', { fill: gold }, tendril('M97 350C98 322 128 324 136 304', 1.9, -13), tendril('M104 212C100 190 76 198 68 182', 1.6, 10)),
    sprout('thorn', cane, [[0.2, 1, 1], [0.5, -1, 1], [0.88, 1, 1]]),
    sprout('leaf', cane, [[0.42, -128, 1.05], [0.64, 122, 1.1]]),
    path(stem, pen(gold, 5.4)),
    path(stem, pen(NIGHT.leaf[1], 3.4)),
    mirrored('sepal', 100, path('M100 147C104 147 106 143 107 140C116 138 124 148 136 146C128 142 124 130 112 126H100', { fill: 'url(#green)', ...outline(gold, 1) })),
    el('g', placed([100, 80], 1.12), openRose({ deep: 'url(#deep)', mid: 'url(#mid)', light: 'url(#light)', lead: '#d8b678' }, 1)),
  );
}

export function drawGraph() {
  for (const draw of [bellJar, jarRose]) draw();
}
