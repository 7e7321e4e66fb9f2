// The KEM of versions 5.1 and 5.2, straight from the specification.
import { sha3_384 } from 'js-sha3';
import { decodeBgf, decodeBikeFlip, splitError } from './decoder.ts';
import { PARAMS } from './params.ts';
import { decode, encode, fromPositions, invert, multiplySparse, toPositions } from './ring.ts';
import { Stream } from './sample.ts';

export const concat = (...parts: Uint8Array[]) => Uint8Array.from(Buffer.concat(parts));

/** The functions K and L: SHA3-384, cut to 32 bytes. */
export const hash = (...parts: Uint8Array[]) =>
  new Uint8Array(sha3_384.arrayBuffer(concat(...parts))).slice(0, 32);

const xor = (a: Uint8Array, b: Uint8Array) => a.map((byte, i) => byte ^ b[i]);

export interface ModelKey {
  h0: number[];
  h1: number[];
  sigma: Uint8Array;
  publicKey: Uint8Array;
}

export function modelKem(level: 1 | 3 | 5, version: '5.1' | '5.2' = '5.1') {
  const { r, d, t, bgf, bikeFlip } = PARAMS[level];
  const isLatest = version === '5.2';
  const mu = (publicKey: Uint8Array) => publicKey.subarray(0, isLatest ? 32 : 0);
  const hashError = (error: bigint) => hash(...splitError(r, error).map((half) => encode(r, half)));

  /** The function H. Its stream tells whether a duplicate was drawn. */
  function sampleError(publicKey: Uint8Array, m: Uint8Array) {
    const stream = new Stream(concat(m, mu(publicKey)));
    return { error: fromPositions(stream.sample(t, 2 * r)), stream };
  }

  function sampleKey(seed: Uint8Array) {
    const stream = new Stream(seed.subarray(0, 32));
    const [h0, h1] = [0, 1].map(() => stream.sample(d, r, isLatest ? 'unbiased' : 'scaled'));
    return { h0, h1, stream };
  }

  function keyFromPositions(h0: number[], h1: number[], sigma: Uint8Array): ModelKey {
    const publicKey = encode(r, multiplySparse(r, invert(r, fromPositions(h0)), h1));
    return { h0, h1, sigma, publicKey };
  }

  function keygen(seed: Uint8Array) {
    const { h0, h1 } = sampleKey(seed);
    return keyFromPositions(h0, h1, seed.slice(32));
  }

  /** The bytes of a secret key; by default in the layout that the version exports. */
  function store(
    key: ModelKey,
    layout: 'liboqs' | 'reference' | '5.2' = isLatest ? '5.2' : 'liboqs',
  ) {
    const { h0, h1, publicKey, sigma } = key;
    const halves = [h0, h1].map((half) => encode(r, fromPositions(half)));
    if (layout === 'reference') return concat(...halves, sigma);
    if (layout === '5.2') return concat(...halves, publicKey.subarray(0, 32), sigma);
    const lists = new Uint8Array(Uint32Array.from([...h0, ...h1]).buffer);
    return concat(lists, ...halves, publicKey, sigma);
  }

  /** With an `error` that is not H's, the ciphertext is a forgery. */
  function encapsulate(
    publicKey: Uint8Array,
    m: Uint8Array,
    error = sampleError(publicKey, m).error,
  ) {
    const [e0, e1] = splitError(r, error);
    const c0 = e0 ^ multiplySparse(r, decode(publicKey), toPositions(e1));
    const ciphertext = concat(encode(r, c0), xor(m, hashError(error)));
    return { ciphertext, sharedSecret: hash(m, ciphertext), error };
  }

  function decapsulate(ciphertext: Uint8Array, { h0, h1, sigma, publicKey }: ModelKey) {
    const code = { r, h0, h1 };
    const syndrome = multiplySparse(r, decode(ciphertext.subarray(0, -32)), h0);
    const decoding = isLatest
      ? decodeBikeFlip(code, syndrome, bikeFlip)
      : decodeBgf(code, syndrome, bgf);
    const m = xor(ciphertext.subarray(-32), hashError(decoding.error));
    const accepted = sampleError(publicKey, m).error === decoding.error;
    return { sharedSecret: hash(accepted ? m : sigma, ciphertext), accepted, decoding };
  }

  return {
    r,
    d,
    t,
    sampleKey,
    sampleError,
    keyFromPositions,
    keygen,
    store,
    encapsulate,
    decapsulate,
  };
}
