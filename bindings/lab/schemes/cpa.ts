/** The schemes that are secure against passive attackers only: round 1's and round 2's CPA. */
import { concatBytes } from '@noble/hashes/utils.js';
import { BikeError } from '../../runtime/errors.ts';
import { type Algebra, construction, type ErrorVector, type Key } from './algebra.ts';
import { aesStream, drawBelow, drawPolynomial, drawPositions, laneHash } from './streams.ts';

export const PUBLIC_PAIR = { f0: 'polynomial', f1: 'polynomial' } as const;
export const CIPHER_PAIR = { c0: 'polynomial', c1: 'polynomial' } as const;
export const SECRET_PAIR = { h0: 'polynomial', h1: 'polynomial' } as const;
const LAYOUTS = {
  seeds: 2,
  publicKey: PUBLIC_PAIR,
  secretKey: SECRET_PAIR,
  ciphertext: CIPHER_PAIR,
};

/** g, of odd weight. Round 1 mends an even one at a random bit, and round 2 at the first. */
function drawOdd({ r, version, weight, add, polynomial }: Algebra, seed: Uint8Array): Uint8Array {
  const stream = aesStream(seed);
  const g = drawPolynomial(stream, r);
  if (weight(g) % 2 === 1) return g;
  return add(g, polynomial([version === 'round 1' ? drawBelow(stream, r) : 0]));
}

/** Round 2 hashes BIKE-3's noise after the error. Round 1 leaves it out. */
function secretOf({ pack, version }: Algebra, error: ErrorVector, noise?: Uint8Array) {
  if (version === 'round 1') return laneHash(pack(error), true);
  return laneHash(noise ? concatBytes(pack(error), noise) : pack(error), false);
}

function decodeSecret(algebra: Algebra, key: Key, syndrome: Uint8Array): Uint8Array {
  const { family, t, decode, weight } = algebra;
  const error = decode(key, syndrome);
  const noise = family === 'BIKE-3-CPA' ? error.residual : undefined;
  if (error.found && (!noise || weight(noise) === t / 2)) return secretOf(algebra, error, noise);
  const sought = `error of weight ${t}${noise ? ` with noise of weight ${t / 2}` : ''}`;
  throw new BikeError('DECODING_FAILED', `the decoder found no ${sought} behind the ciphertext`);
}

export function mcElieceKeys(algebra: Algebra, a: Uint8Array, b: Uint8Array) {
  const [key, g] = [algebra.drawKey(aesStream(a)), drawOdd(algebra, b)];
  return { ...key, f0: algebra.multiply(g, key.h1), f1: algebra.multiply(g, key.h0) };
}

/** c0 h0 + c1 h1. The codeword drops out, since f0 h0 = g h1 h0 = f1 h1. */
export const mcElieceSyndrome = (
  { addProduct, multiply }: Algebra,
  { c0, c1 }: { c0: Uint8Array; c1: Uint8Array },
  { h0, h1 }: Key,
) => addProduct(multiply(c0, h0), c1, h1);

/** McEliece: the error hides a random codeword. It needs no inversion. */
export const bike1 = construction({
  ...LAYOUTS,
  keygen: mcElieceKeys,
  encapsulate(algebra, { f0, f1 }, a, b) {
    const [error, m] = [algebra.drawError(aesStream(a)), drawPolynomial(aesStream(b), algebra.r)];
    const [c0, c1] = [algebra.addProduct(error.e0, m, f0), algebra.addProduct(error.e1, m, f1)];
    return { c0, c1, sharedSecret: secretOf(algebra, error) };
  },
  decapsulate: (algebra, ciphertext, key) =>
    decodeSecret(algebra, key, mcElieceSyndrome(algebra, ciphertext, key)),
});

/** Round 2 differs in `drawOdd` and `secretOf`. In liboqs, BIKE-1's secret key also grew. */
export const bike1Cpa = { ...bike1, secretKey: { lists: 'lists', ...SECRET_PAIR } } as const;

/** Niederreiter: the ciphertext is a syndrome. The code sent the constants f0 = 1 and c1 = 0 too. */
export const bike2 = construction({
  ...LAYOUTS,
  keygen(algebra, a) {
    const key = algebra.drawKey(aesStream(a));
    return { ...key, f0: algebra.polynomial([0]), f1: algebra.quotient(key) };
  },
  encapsulate(algebra, { f1 }, a) {
    const error = algebra.drawError(aesStream(a));
    const c0 = algebra.addProduct(error.e0, error.e1, f1);
    return { c0, c1: algebra.polynomial([]), sharedSecret: secretOf(algebra, error) };
  },
  decapsulate: (algebra, { c0 }, key) => decodeSecret(algebra, key, algebra.multiply(c0, key.h0)),
});

/** Ouroboros: no inversion, for noise of weight t / 2 that stays in the syndrome. */
export const bike3 = construction({
  ...LAYOUTS,
  keygen(algebra, a, b) {
    const [key, g] = [algebra.drawKey(aesStream(a)), drawOdd(algebra, b)];
    return { ...key, f0: algebra.addProduct(key.h1, g, key.h0), f1: g };
  },
  encapsulate(algebra, { f0, f1 }, a) {
    const stream = aesStream(a);
    const error = algebra.drawError(stream);
    const noise = algebra.polynomial(drawPositions(stream, algebra.t / 2, algebra.r));
    const c0 = algebra.addProduct(noise, error.e1, f0);
    const c1 = algebra.addProduct(error.e0, error.e1, f1);
    return { c0, c1, sharedSecret: secretOf(algebra, error, noise) };
  },
  decapsulate: (algebra, { c0, c1 }, key) =>
    decodeSecret(algebra, key, algebra.addProduct(c0, c1, key.h0)),
});
