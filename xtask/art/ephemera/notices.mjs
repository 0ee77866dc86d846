// The note of hand, the telegram and the doctor's two forms.
import { spine, tendril } from '../ornaments/curves.mjs';
import { disc, mirrored, ORIGIN, path, pen, placed, sprout } from '../ornaments/kit.mjs';
import { line, panel, stalk } from '../rooms/shared.mjs';
import { d, el, times } from '../svg.mjs';
import { about, BARE, gouge, guilloche, rose, saveCut, swallow } from './shared.mjs';

function promise() {
  const wing = [about([222, 50], guilloche('small', 8, 30, 18)), tendril('M252 50C268 34 282 62 304 52', 2.2, -8)];
  saveCut('rosette', [320, 100], mirrored('wing', 160, wing), about([160, 50], disc(ORIGIN, 48, BARE), guilloche('large', 24, 48, 32), disc(ORIGIN, 24, panel(1)), rose(ORIGIN, 19)));
  const toe = el('ellipse', { cy: -25, rx: 5.4, ry: 8.4 });
  const paw = [[-47, 0.92], [-16, 1], [16, 1], [47, 0.92]].map(([turn, scale]) => el('g', placed([0, 4], scale, turn), toe));
  saveCut('paw', [60, 60], el('g', placed([30, 34], 1, 14), paw, path('M0-7C8-7 9 1 14 6C19 14 10 19 0 15C-10 19-19 14-14 6C-9 1-8-7 0-7Z')));
}

function wires() {
  const pole = [path('M268 6H272L273.5 78H266.5Z'), line('M252 18H288M255 32H285', 2.2), line('M258 32L270 44 282 32', 0.9), [[254, 14], [286, 14], [257, 28], [283, 28]].map(([x, y]) => disc([x, y], 2.3))];
  /** @type {(x: number, y: number) => string} */
  const bird = (x, y) => path('M-3 0L-9 10-7-1C-8-7-4-10-3-12C-2-17 4-17 5-13L8-12 5-11C7-5 4 0-3 0Z', placed([x, y], 0.85));
  saveCut(
    'wires',
    [320, 80],
    mirrored('span', 160, pole.flat(), line('M160 34Q212 34 254 14H286Q302 23 320 26M160 50Q214 50 257 28H283Q302 38 320 42', 0.7), line('M160 78H320', 1.4)),
    [bird(132, 33), bird(146, 34), bird(196, 48), swallow([214, 10], 0.42, -16)],
    path('M150 56L174 61 163 64 184 72 152 65 162 62 136 58Z'),
  );
}

function doctor() {
  const left = spine('M42 44C40 30 30 22 20 14');
  saveCut(
    'mortar',
    [92, 88],
    stalk(left, 1.6),
    sprout('leaf', left, [[0.3, -56, 0.75], [0.45, 40, 0.75], [0.7, -44, 0.65], [0.99, 0, 0.6]]),
    path('M50 44L70 10A5 5 0 0 1 79 16L58 44Z', panel(1.4)),
    path('M12 43H80V47H76C76 64 68 73 58 77L66 83V86H26V83L34 77C24 73 16 64 16 47H12Z'),
    gouge('M18 49H74M34 78H58', 0.9),
    disc([46, 63], 11, BARE),
    rose([46, 63], 9.4),
  );
  saveCut('recipe', [44, 48], path('M2 3H19C35 3 35 23 20 24L38 44H42V46H33L15 24H12V35H16V37H2V35H7V5H2ZM12 5V22H17C28 22 28 5 17 5Z', { 'fill-rule': 'evenodd' }), line('M38 28L21 45M35 28H41M18 45H25', 1.6));
  const grid = times(33, (index) => d`M${index * 10} 0V70`).join('') + times(8, (index) => d`M0 ${index * 10}H320`).join('');
  const beat = 'h12q4-8 8 0h6l3 6 5-34 5 44 4-16h8q6-12 12 0';
  saveCut('pulse', [320, 70], path(grid, pen('#444', 0.6)), path(`M0 44${beat}${beat}H150L160 56C186 38 180 16 168 18Q162 19 160 26Q158 19 152 18C140 16 134 38 160 56L170 44H192${beat}${beat}H320`, { ...pen('#fff', 1.6), 'stroke-linejoin': 'round' }));
}

export function drawNotices() {
  for (const draw of [promise, wires, doctor]) draw();
}
