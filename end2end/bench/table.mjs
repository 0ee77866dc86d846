export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** As Markdown. A small number keeps one decimal. */
export function printTable(title, headings, rows) {
  const cell = (value) => (typeof value === 'number' ? value.toLocaleString('en-US', { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 }) : String(value).replaceAll('|', '\\|'));
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.map(cell).join(' | ')} |`);
  console.log(`### ${title}\n\n${lines.join('\n')}\n`);
}
