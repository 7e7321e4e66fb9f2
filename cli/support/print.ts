/** Text for terminals. */

/** A list of numbers stays on one line. */
export const toJson = (value: unknown) =>
  `${JSON.stringify(value, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => list.replace(/\s/g, ''))}\n`;

/** Columns as wide as they need, set to the right but for those that `left` lists. */
export function toTable(rows: string[][], left: number[] = []): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, i: number) => cell[left.includes(i) ? 'padEnd' : 'padStart'](width(i));
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

export const grouped = (count: number) => Math.round(count).toLocaleString('en');

export const print = (text: string) => void process.stdout.write(text);
