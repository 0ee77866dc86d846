// Six things to keep a souvenir in, each standing at the foot of 80 by 100, and the niche that holds one.
import { tendril } from '../ornaments/curves.mjs';
import { crescent, disc, mirrored, path, placed, star, use } from '../ornaments/kit.mjs';
import { LEAF, line, panel, pearls, rose } from '../rooms/shared.mjs';
import { el } from '../svg.mjs';
import { saveMask } from './mask.mjs';

/** @type {(...children: string[]) => string} */
const turned = (...children) => mirrored('half', 40, children);

/** @type {(data: string, fill?: string) => string} */
const body = (data, fill = '#2a2a2a') => path(data, panel(1.2, fill));

const FOLIAGE = el('defs', {}, LEAF);

const FLASK = [
  turned(body('M40 34H45V44C60 50 68 60 67 72C66 84 56 92 49 94L53 98H40'), path('M40 66C50 62 56 68 63 66C65 80 54 90 40 91Z', { fill: '#777' }), body('M40 3C52 14 48 22 43 29H49V34H40', '#777'), pearls('M40 43H47', 2, 4), line('M52 53Q58 57 60 61', 1)),
  disc([40, 72], 11, panel(0.8)),
  star([40, 72], 8),
];

const BELL_JAR = [
  FOLIAGE,
  turned(body('M40 14C56 14 65 26 65 42V88H40', '#1c1c1c'), body('M40 88H69V93H73V98H40', '#777')),
  disc([40, 9], 4.4, panel(1.2, '#777')),
  line('M21 60V42Q21 27 31 22M40 54C43 66 37 76 40 88', 1.1),
  use('leaf', placed([40, 80], 0.85, 48)),
  use('leaf', placed([40, 73], 0.75, -62)),
  rose([40, 44], 13),
];

const CASKET = [
  turned(body('M40 42C60 42 72 48 73 62H40', '#555'), body('M40 62H73L70 90H40'), line('M57 45V90M62 46V90M40 67H72', 0.8), path('M62 90H71Q70 95 75 98H67Z'), pearls('M40 85H55', 1.6, 4.4), tendril('M40 41C44 32 52 30 55 34', 1.6, 4)),
  body('M33 58H47V72L40 78 33 72Z', '#fff'),
  path('M38.6 68a2.4 2.4 0 1 1 2.8 0l.6 5h-4Z', { fill: '#000' }),
  star([40, 22], 7),
];

const AMPHORA = [
  turned(body('M40 8H53C47 14 46 24 49 31C68 38 66 62 46 88C45 93 50 95 54 98H40'), tendril('M60 42C74 34 72 14 61 15', 3, -6), line('M40 31H49M40 44H61M40 66H58M40 88H46M44 72L42 84M51 71L45 83', 0.8), pearls('M40 39H58', 1.8, 4.6), star([54, 55], 4)),
  el('g', placed([40, 55]), crescent(7.5)),
];

const LANTERN = [
  turned(body('M40 16C46 26 56 26 64 36H40', '#777'), body('M40 36H59C66 54 64 72 55 86H40'), line('M49 36C54 54 53 72 47 86', 0.8), body('M40 86H58Q56 93 61 98H40', '#777'), pearls('M40 40H58', 1.6, 4.4)),
  disc([40, 9], 6.4, { ...panel(1.4), fill: 'none' }),
  path('M41 48C41 56 47 60 46 66C45 74 34 74 34 65C34 58 39 56 41 48ZM36 75H44V86H36Z'),
];

const HOURGLASS = [
  turned(body('M40 18H56C58 40 44 46 42 54C44 62 58 68 56 91H40', '#1c1c1c'), path('M40 34H51C48 43 42 47 40 54ZM40 74C44 80 52 82 53 89H40Z', { fill: '#bbb' }), body('M40 12H68V18H40M40 91H68V98H40', '#777'), line('M63 18V91', 1.4), pearls('M63 30V80', 4.6, 24.5)),
  pearls('M40 57V73', 1.2, 3),
  star([40, 6], 5.5),
];

export function drawVessels() {
  for (const [index, vessel] of [FLASK, BELL_JAR, CASKET, AMPHORA, LANTERN, HOURGLASS].entries()) saveMask(`vessel-${index}`, [80, 100], vessel);
  const half = [line('M70 8C80 24 130 24 130 76V149', 1.3), line('M70 17C84 30 124 30 124 76V149', 0.5), pearls('M135 80V148', 1.5, 6), tendril('M135 62C136 36 128 12 110 10', 1.6, -8), use('leaf', placed([100, 19], 0.7, -62)), star([133, 8], 4)];
  saveMask('niche', [140, 150], FOLIAGE, mirrored('half', 70, half), disc([70, 4], 2.2));
}
