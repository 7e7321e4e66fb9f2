// Round 2's BIKE-2-CPA and BIKE-3-CPA have no outside file of answers. Here they are derived by the
// rules of round 2's reference code from round 1's schemes, which schemes.test.ts holds to liboqs.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { decode, encode, multiply, toPositions, weight } from '../model/ring.ts';
import { seedFor, withBitFlipped } from '../support/bytes.ts';
import { lab, refusal } from './support.ts';

const sha384 = (...parts: Uint8Array[]) =>
  createHash('sha384').update(Buffer.concat(parts)).digest();

/** Eight pieces of the greatest length that is 111 modulo 128, and then the rest, unpadded. */
function parallelHash(bytes: Uint8Array) {
  let piece = 111;
  while (8 * (piece + 128) <= bytes.length) piece += 128;
  const digests = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    sha384(bytes.subarray(i * piece, (i + 1) * piece)),
  );
  return Uint8Array.from(sha384(...digests, bytes.subarray(8 * piece)).subarray(0, 32));
}

const halves = (bytes: Uint8Array) =>
  [bytes.subarray(0, bytes.length / 2), bytes.subarray(bytes.length / 2)].map(decode);

function exchange(name: string, label: string) {
  const scheme = lab.scheme(name);
  const keys = scheme.keygen(seedFor(`${label} key`, 64));
  return { scheme, ...keys, ...scheme.encapsulate(keys.publicKey, seedFor(`${label} error`, 64)) };
}

/** Decodes an exchange's syndrome into the packed error, its second half, and the noise. */
function errorOf({ scheme: { r, t }, secretKey }, syndrome: bigint, u: number) {
  const [h0, h1] = halves(secretKey).map(toPositions);
  const options = { r, t, u, h0, h1, syndrome: encode(r, syndrome), decoder: 'one-round' } as const;
  const { error, residual } = lab.decode(options);
  expect([error.length, weight(decode(residual))]).toEqual([t, u]);
  const e = error.reduce((sum, position) => sum | (1n << BigInt(position)), 0n);
  return { packed: encode(2 * r, e), e1: e >> BigInt(r), noise: residual };
}

test.each([1, 3, 5])("level %i's BIKE-2-CPA is round 1's with an unpadded hash", (level) => {
  const [old, ours] = ['', '-CPA'].map((suffix) => exchange(`BIKE2-L${level}${suffix}`, 'two'));
  const { scheme, publicKey, secretKey, ciphertext, sharedSecret } = ours;
  expect(old).toMatchObject({ publicKey, secretKey, ciphertext });
  const { packed } = errorOf(
    old,
    multiply(scheme.r, halves(ciphertext)[0], halves(secretKey)[0]),
    0,
  );
  expect(sharedSecret).toEqual(parallelHash(packed));
  expect(scheme.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
});

test.each([1, 3, 5])("level %i's BIKE-3-CPA mends g at bit 0, and hashes the noise", (level) => {
  const mended = new Set();
  for (let i = 0; i < 6; i++) {
    const [old, ours] = ['', '-CPA'].map((suffix) => exchange(`BIKE3-L${level}${suffix}`, `${i}`));
    const { r, t } = ours.scheme;
    const [[h0], [f0, g], [c0, c1]] = [old.secretKey, old.publicKey, old.ciphertext].map(halves);
    const { packed, e1, noise } = errorOf(old, c0 ^ multiply(r, c1, h0), t / 2);

    // Where g came out even, round 1 flipped some bit of it, and round 2 flips bit 0.
    const change = g ^ halves(ours.publicKey)[1];
    expect([weight(change), change & 1n]).toBeOneOf([
      [0, 0n],
      [2, 1n],
    ]);
    mended.add(change !== 0n);
    const changeOfF0 = multiply(r, h0, change);
    expect(ours.secretKey).toEqual(old.secretKey);
    expect(halves(ours.publicKey)[0]).toBe(f0 ^ changeOfF0);
    expect(halves(ours.ciphertext)).toEqual([
      c0 ^ multiply(r, changeOfF0, e1),
      c1 ^ multiply(r, change, e1),
    ]);
    expect(ours.sharedSecret).toEqual(parallelHash(Buffer.concat([packed, noise])));
    expect(ours.scheme.decapsulate(ours.ciphertext, ours.secretKey)).toEqual(ours.sharedSecret);
  }
  expect(mended).toEqual(new Set([true, false]));
});

test('BIKE-3-CPA refuses noise that is too light, which round 1 lets through', () => {
  const sent = exchange('BIKE3-L1-CPA', 'light');
  const { scheme, secretKey } = sent;
  const [[h0], [c0, c1]] = [secretKey, sent.ciphertext].map(halves);
  const { noise } = errorOf(sent, c0 ^ multiply(scheme.r, c1, h0), scheme.t / 2);
  const lighter = withBitFlipped(sent.ciphertext, toPositions(decode(noise))[0]);
  expect(lab.scheme('BIKE3-L1').decapsulate(lighter, secretKey)).toHaveLength(32);
  expect(() => scheme.decapsulate(lighter, secretKey)).toThrow(
    refusal('DECODING_FAILED', /noise of weight 77/),
  );
});
