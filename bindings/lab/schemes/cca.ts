/** The schemes that derive the error from a hash, and answer a forgery with an unrelated secret. */
import { type Algebra, construction, sameError, xorBytes } from './algebra.ts';
import { bike1Cpa, CIPHER_PAIR, mcElieceKeys, mcElieceSyndrome, PUBLIC_PAIR } from './cpa.ts';
import {
  aesStream,
  drawPolynomial,
  type Hash,
  type Stream,
  sha2Hash,
  sha3Hash,
  shakeStream,
} from './streams.ts';

const ROUND2_SECRET = {
  ...bike1Cpa.secretKey,
  sigma0: 'polynomial',
  sigma1: 'polynomial',
} as const;

function drawSigmas({ r }: Algebra, seed: Uint8Array) {
  const stream = aesStream(seed);
  return { sigma0: drawPolynomial(stream, r), sigma1: drawPolynomial(stream, r) };
}

/** Round 2's H. */
const errorOf = (algebra: Algebra, ...parts: Uint8Array[]) =>
  algebra.drawError(aesStream(sha2Hash(...parts)));

/** The codeword (u0, u1) is the message. */
export const bike1Cca = construction({
  seeds: 3,
  publicKey: PUBLIC_PAIR,
  secretKey: ROUND2_SECRET,
  ciphertext: CIPHER_PAIR,
  keygen: (algebra, a, b, c) => ({ ...mcElieceKeys(algebra, a, b), ...drawSigmas(algebra, c) }),
  encapsulate(algebra, { f0, f1 }, _, b) {
    const m = drawPolynomial(aesStream(b), algebra.r);
    const [u0, u1] = [algebra.multiply(m, f0), algebra.multiply(m, f1)];
    const { e0, e1 } = errorOf(algebra, u0, u1);
    const [c0, c1] = [algebra.add(u0, e0), algebra.add(u1, e1)];
    return { c0, c1, sharedSecret: sha2Hash(u0, u1, c0, c1) };
  },
  decapsulate(algebra, { c0, c1 }, key) {
    const error = algebra.decode(key, mcElieceSyndrome(algebra, { c0, c1 }, key));
    const [u0, u1] = [algebra.add(c0, error.e0), algebra.add(c1, error.e1)];
    const honest = error.found && sameError(errorOf(algebra, u0, u1), error);
    return honest ? sha2Hash(u0, u1, c0, c1) : sha2Hash(key.sigma0, key.sigma1, c0, c1);
  },
});

/**
 * The tag y hides the seed z of the error. There are no known answers for this scheme, so its
 * layouts, and which seed serves what, are ours: they follow BIKE-1-CCA.
 */
export const bike2Cca = construction({
  seeds: 3,
  publicKey: { f1: 'polynomial' },
  secretKey: ROUND2_SECRET,
  ciphertext: { c: 'polynomial', y: 'seed' },
  keygen(algebra, a, _, c) {
    const key = algebra.drawKey(aesStream(a));
    return { ...key, f1: algebra.quotient(key), ...drawSigmas(algebra, c) };
  },
  encapsulate(algebra, { f1 }, _, z) {
    const { e0, e1 } = errorOf(algebra, z);
    const [c, y] = [algebra.addProduct(e0, e1, f1), xorBytes(z, sha2Hash(e0, e1))];
    return { c, y, sharedSecret: sha2Hash(e0, e1, c, y) };
  },
  decapsulate(algebra, { c, y }, key) {
    const error = algebra.decode(key, algebra.multiply(c, key.h0));
    const z = xorBytes(y, sha2Hash(error.e0, error.e1));
    const honest = error.found && sameError(errorOf(algebra, z), error);
    return honest ? sha2Hash(error.e0, error.e1, c, y) : sha2Hash(key.sigma0, key.sigma1, c, y);
  },
});

/** Version 4 is today's BIKE with a rejection sampler. 4.1 and 4.2 differ in stream and hash. */
const version4 = (streamOf: (seed: Uint8Array) => Stream, hash: Hash) =>
  construction({
    seeds: 2,
    publicKey: { h: 'polynomial' },
    secretKey: { ...bike1Cpa.secretKey, h: 'polynomial', sigma: 'seed' },
    ciphertext: { c0: 'polynomial', c1: 'seed' },
    keygen(algebra, seed, sigma) {
      const key = algebra.drawKey(streamOf(seed));
      return { ...key, h: algebra.quotient(key), sigma };
    },
    encapsulate(algebra, { h }, m) {
      const { e0, e1 } = algebra.drawError(streamOf(m));
      const [c0, c1] = [algebra.addProduct(e0, e1, h), xorBytes(m, hash(e0, e1))];
      return { c0, c1, sharedSecret: hash(m, c0, c1) };
    },
    decapsulate(algebra, { c0, c1 }, key) {
      const error = algebra.decode(key, algebra.multiply(c0, key.h0));
      const m = xorBytes(c1, hash(error.e0, error.e1));
      return hash(sameError(algebra.drawError(streamOf(m)), error) ? m : key.sigma, c0, c1);
    },
  });

export const bike41 = version4(aesStream, sha2Hash);
export const bike42 = version4(shakeStream, sha3Hash);
