/** Strings of bits with one byte for each, as the figures draw them. */

function spread(bytes: Uint8Array, bits: Uint8Array): void {
  for (let i = 0; i < bits.length; i++) bits[i] = ((bytes[i >> 3] as number) >> (i & 7)) & 1;
}

/** Spreads the first `length` bits of each encoding out to one byte each, end to end. */
export function unpack(length: number, ...encodings: Uint8Array[]): Uint8Array {
  const bits = new Uint8Array(length * encodings.length);
  for (const [block, bytes] of encodings.entries())
    spread(bytes, bits.subarray(block * length, (block + 1) * length));
  return bits;
}

export function weightOf(bits: Uint8Array): number {
  let weight = 0;
  for (let i = 0; i < bits.length; i++) weight += bits[i] ?? 0;
  return weight;
}
