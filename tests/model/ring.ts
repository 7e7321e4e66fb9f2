// GF(2)[x]/(x^r - 1) for any r, on BigInts: bit i is the coefficient of x^i.
// The model is slow and plain on purpose, and shares nothing with the product.

const allOnes = (r: number) => (1n << BigInt(r)) - 1n;
const reduce = (r: number, a: bigint) => (a & allOnes(r)) ^ (a >> BigInt(r));

/** The r coefficients, lowest first. */
export const toBits = (r: number, a: bigint) =>
  Uint8Array.from([...a.toString(2).padStart(r, '0')].reverse(), Number);

export const fromBits = (bits: Uint8Array) => BigInt(`0b${bits.toReversed().join('')}`);

/** The positions of the ones, in rising order. */
export const toPositions = (a: bigint) =>
  [...a.toString(2)].reverse().flatMap((bit, i) => (bit === '1' ? [i] : []));

/** The sum of x^p, so a repeated position cancels. */
export const fromPositions = (positions: Iterable<number>) =>
  [...positions].reduce((sum, p) => sum ^ (1n << BigInt(p)), 0n);

export const weight = (a: bigint) => a.toString(2).replaceAll('0', '').length;

/** The little-endian bytes of the specification, padded with zero bits. */
export function encode(r: number, a: bigint) {
  const hex = a.toString(16).padStart(2 * Math.ceil(r / 8), '0');
  return Uint8Array.from(Buffer.from(hex, 'hex')).reverse();
}

export const decode = (bytes: Uint8Array) =>
  BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);

/** The product of a and the sum of x^p, for positions below r. */
export function multiplySparse(r: number, a: bigint, positions: Iterable<number>) {
  let sum = 0n;
  for (const p of positions) sum ^= a << BigInt(p);
  return reduce(r, sum);
}

export const multiply = (r: number, a: bigint, b: bigint) => multiplySparse(r, a, toPositions(b));

/** a^(2^k): each squaring doubles every exponent. */
export function kSquare(r: number, a: bigint, k: number) {
  let factor = 1;
  for (let i = 0; i < k; i++) factor = (2 * factor) % r;
  const bits = new Uint8Array(r);
  for (const p of toPositions(a)) bits[(p * factor) % r] ^= 1;
  return fromBits(bits);
}

/** By the extended Euclidean algorithm. Undefined when there is no inverse. */
export function invert(r: number, a: bigint) {
  // Invariant: value = factor * a, modulo x^r - 1.
  let high = { value: (1n << BigInt(r)) | 1n, factor: 0n, degree: r };
  let low = { value: a, factor: 1n, degree: a.toString(2).length - 1 };
  while (low.value > 1n) {
    const shift = BigInt(high.degree - low.degree);
    high.value ^= low.value << shift;
    high.factor ^= low.factor << shift;
    while (high.degree >= 0 && high.value >> BigInt(high.degree) === 0n) high.degree--;
    if (high.degree < low.degree) [high, low] = [low, high];
  }
  return low.value === 1n ? reduce(r, low.factor) : undefined;
}
