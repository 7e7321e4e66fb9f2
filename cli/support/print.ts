/** Text for terminals, and the streams that it goes to. */
import { createWriteStream, fstatSync } from 'node:fs';
import type { Writable } from 'node:stream';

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

/**
 * When `process.stdout` is a file, it silently drops whatever a nearly full disk does not take. A
 * file stream reports that. This can go when the test under `ulimit -f` passes without it.
 */
export const stdout: Writable = fstatSync(1).isFile()
  ? createWriteStream('', { fd: 1, autoClose: false })
  : process.stdout;

export const print = (text: string) => void stdout.write(text);

export const warn = (message: string) => void process.stderr.write(`bike-wasm: ${message}\n`);
