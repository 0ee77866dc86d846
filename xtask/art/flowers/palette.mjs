// The two lights that every panel is drawn in, and the pigments that the flowers share.

/** @typedef {[deep: string, middle: string, light: string]} Tone */
/** @typedef {typeof NIGHT} Theme */

/**
 * @param {string} from As #rrggbb.
 * @param {string} to
 * @param {number} share
 * @returns {string}
 */
export function mix(from, to, share) {
  const channels = [1, 3, 5].map((start) => {
    const [a, b] = [from, to].map((colour) => parseInt(colour.slice(start, start + 2), 16));
    return Math.round(a + (b - a) * share).toString(16).padStart(2, '0');
  });
  return `#${channels.join('')}`;
}

const NIGHT = {
  name: /** @type {'night' | 'day'} */ ('night'),
  page: '#0c0a08',
  gilt: '#d4af6c',
  contour: '#e2c07e',
  // Petals are pale, so the lines between them need a darker gold than the silhouette.
  line: '#b58a4a',
  leafVein: '#d4af6c',
  /** Tinted, since white light on a dark ground reads as grey fog. @type {(jewel: Tone) => string} */
  glow: ([, middle]) => mix(middle, '#e08a3c', 0.3),
  halo: /** @type {Tone} */ (['#4a3418', '#a57c3a', '#e9cd8c']),
  leaf: /** @type {Tone} */ (['#10291f', '#2a5540', '#6a8c58']),
  farLeaf: /** @type {Tone} */ (['#0b1a19', '#173632', '#33594c']),
  bark: /** @type {Tone} */ (['#24150f', '#45291b', '#6e4829']),
  /** Night deepens the shadows and leaves the lights, which makes a petal glow. @type {(tone: Tone) => Tone} */
  light: ([deep, middle, light]) => [mix(deep, '#1c0818', 0.25), middle, light],
};

/** @type {Theme} */
const DAY = {
  name: 'day',
  page: '#f5ede2',
  gilt: '#a67c3c',
  contour: '#66402e',
  line: '#7a4c38',
  leafVein: '#4f5a3a',
  glow: () => '#fffaf0',
  halo: ['#c3964a', '#e9c987', '#fdf4dc'],
  leaf: ['#5c7857', '#8fa577', '#ccd2a0'],
  farLeaf: ['#8aa291', '#aebfa6', '#d3dbc0'],
  bark: ['#7a5540', '#9c7556', '#bf9c76'],
  light: ([deep, middle, light]) => [mix(deep, '#f5ede2', 0.08), mix(middle, '#f5ede2', 0.1), mix(light, '#fffaf0', 0.15)],
};

export const THEMES = [NIGHT, DAY];

/** @satisfies {Record<string, Tone>} */
export const TONES = {
  ivory: ['#a9a873', '#f0e6c8', '#fffcf2'],
  snow: ['#7f9c9c', '#e2e9e0', '#fffefa'],
  shell: ['#c8607c', '#f5cdd0', '#fff6ee'],
  blush: ['#962556', '#e59cb0', '#fff1e8'],
  damask: ['#5e0c2c', '#b8325e', '#fbc4c6'],
  rose: ['#7c1538', '#cf5578', '#f9c2c2'],
  crimson: ['#560c22', '#ad2340', '#ea6f72'],
  scarlet: ['#5c0f1c', '#cc3a30', '#f69566'],
  coral: ['#7e1c3a', '#d84e52', '#fcb596'],
  amber: ['#8e3518', '#dd923a', '#fbe3a2'],
  pollen: ['#b06a1c', '#ebb646', '#fdeaa6'],
  violet: ['#2f1b5e', '#62449e', '#b79cdc'],
  lilac: ['#5a4399', '#ab97d8', '#f1e6f6'],
  bluebell: ['#35337e', '#7f82cc', '#e0dcf7'],
  sap: ['#3c6040', '#7fa060', '#d0dc9c'],
};
