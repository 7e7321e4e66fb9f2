const whole = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

export const count = (n: number) => whole.format(n).replace('-', '−');

export const plural = (n: number, one: string, many = `${one}s`) =>
  `${count(n)} ${n === 1 ? one : many}`;

export const roughly = (n: number) => rounded.format(n);

export const duration = (ms: number) =>
  ms < 0.995 ? `${roughly(ms * 1000)} µs` : `${roughly(ms)} ms`;

export const hex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const power = (exponent: number) => ['1', 'x'][exponent] ?? `x^${exponent}`;

/** A polynomial with ones at these positions, as a formula. */
export const polynomial = (positions: readonly number[]) => positions.map(power).join(' + ') || '0';

/** The whole numbers from `first` to `last`. */
export const span = (first: number, last: number) => range(last - first + 1).map((i) => first + i);

export const range = (length: number) => Array.from({ length }, (_, i) => i);
