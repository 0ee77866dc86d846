// The animals, as motifs that face right.
import { GOLD, IVORY, contour, downwards, line, motif, shape } from './paint.mjs';

/**
 * A sitting fox, 75 tall, with its nose lifted.
 * @param {(colour: string) => string} lit Tints a colour for the hour.
 * @returns {string} A motif.
 */
export function fox(lit) {
  const coat = downwards(lit('#f09a4a'), lit('#c4542a'));
  const [cream, soot] = [lit('#fff6e4'), lit('#3a1f1c')];
  const gilt = contour(GOLD, 0.6);
  return motif(
    shape('M3-62Q2-70 5-75Q10-70 11-62z', soot, gilt),
    shape('M-6 0C-24 5-46 2-49-15C-51-26-44-32-49-42C-36-39-30-30-29-21S-22-9-14-11z', coat, gilt),
    shape('M-49-19C-50-27-44-33-49-42C-39-40-33-33-31-27l-4-2 0 6-5-4-2 7-4-4z', cream),
    shape(
      'M-15 0C-24-8-21-25-10-35C-5-40-4-46-4-51Q-4-55-2-59Q-6-66-5-75Q2-71 6-64Q12-65 15-62Q20-61 27-62Q26-56 15-50C18-42 17-34 12-26L10-4Q15-3 14 0z',
      coat,
      gilt,
    ),
    shape('M26-60Q24-55 15-50C18-42 17-34 11-24C9-32 3-37 5-45Q2-49 0-52Q8-51 13-56Q20-57 26-60', cream),
    shape('M-3-71Q2-68 3-63L0-61Q-3-65-3-71M11-16L10-4Q15-3 14 0H6L5-15zM24-62.5l4-.5q0 3-2 3.5z', soot),
    line('M-9-23C0-21 3-11-2-4Q3-3 3 0M3-27L5-14', lit('#8f3a22'), 0.8),
    line('M9.5-59q2-1.6 4.5-1', soot, 1.1),
  );
}

/** A swallow on the wing, 30 wide. */
export const swallow = () => motif(shape('M10-1Q7-4 3-2Q1-11-11-16Q-4-8-3-1L-18-1-8 2-16 7-2 3Q-2 9-7 16Q3 11 5 2Q8 1 10-1'));

/** A far bird with spread wings, 24 wide. */
export const gull = () => motif(shape('M-13-3Q-5-7 0-1Q4-9 12-8Q5-6 1 2Q-5-4-13-3'));

/**
 * A swimming swan, 90 long.
 * @type {(shadow: string) => string}
 */
export const swan = (shadow) =>
  motif(
    shape(
      'M-30 0Q-44-8-48-22C-30-14 6-14 22-14C30-22 12-38 16-54C19-66 35-66 36-53L38-48C32-48 30-56 25-55C17-50 40-28 38-12Q37-2 28 0z',
      downwards(IVORY, IVORY, shadow),
      contour(GOLD, 0.7),
    ),
    shape('M18-8C16-28-12-26-30-42Q-31-35-26-30L-40-33Q-38-25-31-21L-39-20C-28-2 4 0 18-8', downwards(IVORY, shadow), contour(GOLD, 0.7)),
    shape('M35-54L42-43 33-50z', '#c9773f'),
  );
