// The glass in stock. A sheet shifts in hue as it thins, which is what makes it look lit from behind.
import { clamp, mix } from './geometry.mjs';

/** @typedef {'night' | 'day'} Hour */
/** @typedef {Record<Hour, string>} Glass Hex colours from the thickest glass to the thinnest. */

/** @satisfies {Record<string, Glass>} */
export const GLASS = {
  sapphire: { night: '060a30 10227c 1f52cc 62b4f5', day: '6f92b4 9dbdd0 cde0de fbf7e4' },
  teal: { night: '031c2c 06525f 12a09c 96f0d2', day: '47868a 7db5aa bcdcc4 f6f8dc' },
  emerald: { night: '03201c 08573a 259a52 c2e66e', day: '4f7a55 84a66c bfd08c f6f2bc' },
  amber: { night: '4a1a06 b0560c f2a722 fff0a6', day: 'b8702a e5a440 f9d370 fff7d0' },
  ruby: { night: '2c0418 820b30 d8254a ff9580', day: 'a83850 d86a78 f3a8a2 ffe6d2' },
  blush: { night: '640c3c c82e68 fa88a4 fff0e0', day: 'b84a6c e2849a f8c2c4 fffaf0' },
  amethyst: { night: '1c0c4c 4c2aa6 9470e6 f0d8ff', day: '77559c a482c4 d6b6e0 fff0f4' },
  copper: { night: '3c0e08 a02e0a ee701a ffc866', day: '96401e cf6630 f29c50 ffdc9c' },
  opal: { night: '2c4c88 74a6d0 cfe8ec fffbe8', day: 'a9b4bc d9dcd4 f8f0e0 fffef8' },
  ivory: { night: '8a5c40 d4aa7c f8e4bc fffcee', day: 'c9a482 ebd2b0 fcf0da fffef8' },
  bark: { night: '120808 381a14 6e3a1c b8762e', day: '5e3c28 8a5e3c b98c5c e6c490' },
  oculus: { night: '060a22 0b1440 15286a', day: '3d5284 50699c 7088b4' },
};

/** `lead` joins panes, `foil` is darker so as to show on pale figures, and `contour` is the shadow beside both. */
export const METAL = {
  night: { lead: '#d8b064', foil: '#54340f', shadowWidth: 3.2, contour: '#0b0710', gilt: ['#8a6428', '#f6e0a0', '#b48838', '#f0d48a', '#7c5822'] },
  day: { lead: '#865a32', foil: '#6c4628', shadowWidth: 1.9, contour: '#5c3a24', gilt: ['#a87c34', '#f6e0a0', '#c09440', '#efd28a', '#9c702c'] },
};

/**
 * @param {string} colours
 * @param {number} level From 0, the first colour, to 1, the last.
 * @returns {string}
 */
export function colourAt(colours, level) {
  const stops = colours.split(' ').map((hex) => Buffer.from(hex, 'hex'));
  const position = clamp(level) * (stops.length - 1);
  const lower = Math.min(stops.length - 2, Math.floor(position));
  const channels = stops[lower].map((channel, index) => Math.round(mix(channel, stops[lower + 1][index], position - lower)));
  return `#${Buffer.from(channels).toString('hex')}`;
}
