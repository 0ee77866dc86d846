// The rose, its bud and its leaf, in whatever colours the picture asks for.
import { el } from '../svg.mjs';
import { outline, path } from './kit.mjs';

/** @typedef {{ deep: string, mid: string, light: string, lead: string }} RosePaint */
/** @typedef {['deep' | 'mid' | 'light', string][]} Petals From back to front. */

/** @type {Petals} */
const OPEN_PETALS = [
  ['mid', 'M0 0-41-10C-47-23-39-38-26-39C-18-50-3-51 7-42Z'],
  ['deep', 'M0 0-3-39C5-50 22-49 29-39C42-37 48-22 41-8Z'],
  ['deep', 'M0 20-32-22C-45-21-53-8-48 4C-53 17-44 31-29 33Z'],
  ['mid', 'M0 20 32-24C45-21 52-9 48 3C53 16 45 30 30 33Z'],
  ['deep', 'M-6 20 35 12C43 25 37 39 25 41C17 51 1 51-6 43Z'],
  ['mid', 'M-34 11C-43 23-38 38-26 41C-16 51 2 48 10 32Z'],
];

/** @type {Petals} The Glasgow rose: a ball of petals that wrap an off-centre heart. */
const CUP_PETALS = [
  ['mid', 'M-31-8C-36-28-16-41 6-36L14 10Z'],
  ['light', 'M-10-29C4-43 33-35 32-10L0 14Z'],
  ['deep', 'M-21-12C-24-35 20-37 22-14C20 12-18 12-21-12Z'],
  ['mid', 'M-14-12C-16-24-2-29 7-25L8-6Z'],
  ['light', 'M-2-22C7-29 19-22 14-9L2-6Z'],
  ['deep', 'M-7-15C-6-23 7-23 8-16L2-7Z'],
  ['light', 'M9-19C4-14-2-15-6-11L2-4C8-7 10-12 9-19Z'],
  ['light', 'M-14-19C-8-11 2-10 11-7L0 8-16-4Z'],
  ['mid', 'M23-22C15-13 2-11-7-3L4 14C20 8 26-8 23-22Z'],
  ['light', 'M-25-22C-18-8 0-6 14 4L-4 20C-22 12-29-6-25-22Z'],
  ['light', 'M34-19C41 8 26 35-2 35L-12 18C-2 0 22-1 34-19Z'],
  ['mid', 'M-34-15C-24 4 6 4 19 28C-8 46-42 22-34-15Z'],
  ['light', 'M-34-15C-24 4 6 4 19 28C2 17-29 19-34-15Z'],
];

/** @type {(petals: Petals, paint: RosePaint, lead: number) => string} */
const glaze = (petals, paint, lead) =>
  el('g', { ...outline(paint.lead, lead), 'stroke-linejoin': 'round' }, petals.map(([tone, data]) => path(data, { fill: paint[tone] })));

/**
 * About the origin, radius 36, with lines `lead` wide between the petals.
 * @type {(paint: RosePaint, lead: number) => string}
 */
export const cupRose = (paint, lead) => glaze(CUP_PETALS, paint, lead);

/**
 * The cup in a collar of open petals, radius 50.
 * @type {(paint: RosePaint, lead: number) => string}
 */
export const openRose = (paint, lead) => glaze([...OPEN_PETALS, ...CUP_PETALS], paint, lead);

/** Leaves and buds stand on the origin and are 20 tall. The leaf's halves part along its rib. */
export const LEAF_HALVES = ['M0 0C-6.5-6-5.5-13 3-21C-1.2-14-1.4-8 0 0Z', 'M0 0C-.5-8-.2-14 3-21C2.6-15 8-7 0 0Z'];
export const BUD = 'M0-3C-7-6-5-14 1-20C1-15 8-7 0-3Z';
export const SEPALS = 'M0 1C-1-3-7-3-7-13C-5-8-2-8 0-5C2-8 5-8 7-13C7-3 1-3 0 1Z';
