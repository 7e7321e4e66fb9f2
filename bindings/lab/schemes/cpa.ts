/** The schemes that are secure against passive attackers only: round 1's, and BIKE-1-CPA. */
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

const secretOf = ({ pack, version }: Algebra, error: ErrorVector) =>
  laneHash(pack(error), version === 'round 1');

function decodeSecret(algebra: Algebra, key: Key, syndrome: Uint8Array): Uint8Array {
  const error = algebra.decode(key, syndrome);
  if (error.found) return secretOf(algebra, error);
  const message = `the decoder found no error of weight ${algebra.t} behind the ciphertext`;
  throw new BikeError('DECODING_FAILED', message);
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

/** Round 2's differs in the layout of its secret key, and in `drawOdd` and `secretOf`. */
export const bike1Cpa = { ...bike1, secretKey: { lists: 'lists', ...SECRET_PAIR } } as const;

/** Niederreiter: the ciphertext is a syndrome. liboqs sent the constants f0 = 1 and c1 = 0 too. */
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
    return { c0, c1, sharedSecret: secretOf(algebra, error) };
  },
  decapsulate: (algebra, { c0, c1 }, key) =>
    decodeSecret(algebra, key, algebra.addProduct(c0, c1, key.h0)),
});
