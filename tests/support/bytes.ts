import { createHash } from 'node:crypto';

/** Repeatable pseudo-random bytes, named by a label. */
export const seedFor = (label: string, length: number) =>
  Uint8Array.from(createHash('shake256', { outputLength: length }).update(label).digest());

export const fromHex = (hex: string) => Uint8Array.from(Buffer.from(hex, 'hex'));

export const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

export const digest = (algorithm: string, data: Uint8Array | string) =>
  createHash(algorithm).update(data).digest('hex');

export function withBitFlipped(bytes: Uint8Array, ...bits: number[]) {
  const copy = Uint8Array.from(bytes);
  for (const bit of bits) copy[bit >> 3] = (copy[bit >> 3] as number) ^ (1 << (bit & 7));
  return copy;
}
