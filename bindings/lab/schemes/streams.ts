/** The earlier schemes' symmetric parts: seeded streams, what is drawn from them, and hashes. */
import { ecb } from '@noble/ciphers/aes.js';
import { sha384 } from '@noble/hashes/sha2.js';
import { sha3_384, shake256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { encodedBytes } from '../ring/polynomials.ts';

/** The length of seeds, messages and shared secrets. */
export const SEED_BYTES = 32;
const AES_BLOCK_BYTES = 16;
/** Enough for most draws of positions in one call of the cipher. */
const AES_BLOCKS_AHEAD = 64;

/** Gives the next bytes. */
export type Stream = (length: number) => Uint8Array;
export type Hash = (...parts: Uint8Array[]) => Uint8Array;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** AES-256 of the blocks 0, 1, 2, ... as little-endian numbers, which is not the usual CTR mode. */
export function aesStream(seed: Uint8Array): Stream {
  let unread: Uint8Array = new Uint8Array();
  let block = 0;
  return (length) => {
    if (unread.length < length) {
      const blocks = Math.ceil(length / AES_BLOCK_BYTES) + AES_BLOCKS_AHEAD;
      const counters = new Uint8Array(blocks * AES_BLOCK_BYTES);
      const view = viewOf(counters);
      for (let i = 0; i < blocks; i++) view.setUint32(i * AES_BLOCK_BYTES, block++, true);
      unread = concatBytes(unread, ecb(seed, { disablePadding: true }).encrypt(counters));
    }
    const bytes = unread.subarray(0, length);
    unread = unread.subarray(length);
    return bytes;
  };
}

export function shakeStream(seed: Uint8Array): Stream {
  const sponge = shake256.create().update(seed);
  return (length) => sponge.xof(length);
}

/** Masks words to as many bits as n has, until one is below n. */
export function drawBelow(stream: Stream, n: number): number {
  for (;;) {
    const value = viewOf(stream(4)).getUint32(0, true) & (-1 >>> Math.clz32(n));
    if (value < n) return value;
  }
}

/** Distinct positions below n, in the order drawn. The time it takes depends on the seed. */
export function drawPositions(stream: Stream, count: number, n: number): number[] {
  const positions = new Set<number>();
  while (positions.size < count) positions.add(drawBelow(stream, n));
  return [...positions];
}

export function drawPolynomial(stream: Stream, r: number): Uint8Array {
  const last = encodedBytes(r) - 1;
  const bytes = stream(last + 1).slice();
  bytes[last] = (bytes[last] ?? 0) & ((1 << (r % 8)) - 1);
  return bytes;
}

export const sha2Hash: Hash = (...parts) => sha384(concatBytes(...parts)).slice(0, SEED_BYTES);
export const sha3Hash: Hash = (...parts) => sha3_384(concatBytes(...parts)).slice(0, SEED_BYTES);

const LANES = 8;
const SHA384_BLOCK_BYTES = 128;
/** The most that SHA-384's last block holds, besides the padding. */
const SHA384_LAST_BYTES = 111;

/**
 * The early code's "ParallelHash", which is not NIST's: SHA-384 of the digests of eight equal
 * pieces and then the rest. Round 1 pads that rest with zeros.
 */
export function laneHash(bytes: Uint8Array, padded: boolean): Uint8Array {
  const blocks = Math.floor(
    (Math.floor(bytes.length / LANES) - SHA384_LAST_BYTES) / SHA384_BLOCK_BYTES,
  );
  const piece = blocks * SHA384_BLOCK_BYTES + SHA384_LAST_BYTES;
  const digests = Array.from({ length: LANES }, (_, i) =>
    sha384(bytes.subarray(i * piece, (i + 1) * piece)),
  );
  const rest = bytes.subarray(LANES * piece);
  const zeros = new Uint8Array(padded ? LANES * SHA384_BLOCK_BYTES - rest.length : 0);
  return sha2Hash(...digests, rest, zeros);
}
