// The atlas's masks are drawn in greys, as the other rooms' are.
import { stencil } from '../ornaments/kit.mjs';
import { save } from '../svg.mjs';

/** @type {(name: string, size: import('../svg.mjs').Point, ...children: (string | string[])[]) => void} */
export const saveMask = (name, size, ...children) => save(`art/atlas/${name}.svg`, size, stencil(size, ...children));
