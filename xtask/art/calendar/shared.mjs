// What the three rooms share: where their pictures go, and the colours of those that do not follow the theme.
import { readFileSync, writeFileSync } from 'node:fs';
import { stencil } from '../ornaments/kit.mjs';
import { save } from '../svg.mjs';

/** @typedef {(name: string, size: import('../svg.mjs').Point, ...children: (string | string[])[]) => void} Save */

export const GILT = '#c9a765';
export const IVORY = '#f6e7bf';

/** @type {Save} */
export const savePicture = (name, size, ...children) => save(`art/calendar/${name}.svg`, size, ...children);

/** @type {Save} */
export const saveMask = (name, size, ...children) => savePicture(name, size, stencil(size, ...children));

/**
 * A picture that takes the shape of whatever box it fills.
 * @type {Save}
 */
export const saveStretching = (name, size, ...children) => {
  savePicture(name, size, ...children);
  const file = new URL(`../../../public/art/calendar/${name}.svg`, import.meta.url);
  writeFileSync(file, readFileSync(file, 'utf8').replace('<svg ', '<svg preserveAspectRatio="none" '));
};
