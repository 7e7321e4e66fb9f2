const whole = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

export const count = (n: number) => whole.format(n).replace('-', '−');

export const plural = (n: number, one: string, many = `${one}s`) =>
  `${count(n)} ${n === 1 ? one : many}`;

export const roughly = (n: number) => rounded.format(n);

export function duration(ms: number): string {
  // No clock in a browser can tell anything shorter from nothing.
  if (ms < 1e-4) return 'under 0.1 µs';
  return ms < 0.995 ? `${roughly(ms * 1000)} µs` : `${roughly(ms)} ms`;
}

/** Completes "that is ...", for a thing that takes 1/ratio of another's time. */
export function speedAgainst(ratio: number): string {
  const factor = roughly(Math.max(ratio, 1 / ratio));
  return factor === '1'
    ? 'about as fast as'
    : `${factor} times ${ratio > 1 ? 'faster' : 'slower'} than`;
}

/** The parts that are there, as in "a, b and c". */
export const listOf = (parts: (string | number | false | undefined)[]) =>
  new Intl.ListFormat('en-GB').format(parts.filter((part) => typeof part === 'string'));

export const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const power = (exponent: number) => ['1', 'x'][exponent] ?? `x^${exponent}`;

/** A polynomial with ones at these positions, as a formula. */
export const polynomial = (positions: readonly number[]) => positions.map(power).join(' + ') || '0';

/** The whole numbers from `first` to `last`. */
export const span = (first: number, last: number) => range(last - first + 1).map((i) => first + i);

export const range = (length: number) => Array.from({ length }, (_, i) => i);

/** A power of two where no formula can be typeset, as on a chart's axis. */
export const raisedTwo = (exponent: number) =>
  `2${`${Math.round(exponent)}`.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻')}`;

/** A power of two as a formula, without its dollar signs. */
export const powerOfTwo = (exponent: number, decimals = 0) =>
  `2^(${exponent.toFixed(decimals).replace('-', '−')})`;
