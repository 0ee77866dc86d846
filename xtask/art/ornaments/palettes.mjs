// The colours of the full-colour pictures. Each pair runs from shade to light.

export const NIGHT = {
  name: 'night',
  ground: '#0c0a08',
  line: '#c9a768',
  gilt: ['#9a7840', '#f0dba6'],
  pearl: '#f3e6cd',
  beads: '#e6cd96',
  glass: ['#0b1c21', '#2f625e'],
  field: '#38121f',
  petal: ['#701c38', '#d8929c'],
  leaf: ['#27382a', '#66784e'],
  rose: { deep: ['#48101f', '#8c2440'], mid: ['#681630', '#b84862'], light: ['#a0344f', '#ecb4b0'], lead: '#ecd0a0' },
  tesserae: ['#c9a768', '#8a6c3c', '#a8864c', '#3d6e68', '#8a3450'],
  glow: '#c9a768',
};

/** @typedef {typeof NIGHT} Palette */

/** @type {Palette} */
export const DAY = {
  name: 'day',
  ground: '#f5ede2',
  line: '#86593f',
  gilt: ['#b98d4c', '#e9cf98'],
  pearl: '#fffaf0',
  beads: '#b98d4c',
  glass: ['#f4eed8', '#a6bfa9'],
  field: '#e2aab0',
  petal: ['#a42b5e', '#e59ab0'],
  leaf: ['#8a9c76', '#c4cba2'],
  rose: { deep: ['#8c2048', '#c8587e'], mid: ['#b83e6a', '#eca6b6'], light: ['#de8ca4', '#fde6e0'], lead: '#6e2238' },
  tesserae: ['#cfa968', '#dcbf8c', '#d9a0a4', '#9db39c', '#bd5c80'],
  glow: '#e2a79a',
};
