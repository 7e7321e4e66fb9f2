import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { DECODERS, SCHEMES } from '../../bindings/lab/index.ts';
import { digest, fromHex, seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { readVectors } from '../support/vectors.ts';
import { lab, refusal } from './support.ts';

function exchange(scheme, label: string) {
  const keys = scheme.keygen(seedFor(`${label} key`, scheme.sizes.random));
  const random = seedFor(`${label} message`, scheme.sizes.random);
  return { ...keys, ...scheme.encapsulate(keys.publicKey, random), random };
}

describe.each(['round1', 'round2', 'v41', 'v42'])('the vectors of %s', (file) => {
  test('give the same keys, ciphertexts and secrets, and the same answer to a forgery', (context) => {
    const { sets } = readVectors(context, file);
    expect(sets.length).toBeGreaterThan(2);
    for (const { name, r, d, t, level, digests, cases, ...set } of sets) {
      const scheme = lab.scheme(name);
      expect(scheme).toMatchObject({ name, r, d, t, level });
      for (const known of [...digests, ...cases]) {
        const { publicKey: pk, secretKey: sk } = scheme.keygen(fromHex(known.keygen_random));
        const { ciphertext: ct, sharedSecret } = scheme.encapsulate(
          pk,
          fromHex(known.encaps_random),
        );
        for (const [field, bytes] of Object.entries({ pk, sk, ct })) {
          const hash = known[`${field}_sha3_256`] ?? digest('sha3-256', fromHex(known[field]));
          expect(digest('sha3-256', bytes), `${name} ${known.count} ${field}`).toBe(hash);
        }
        expect([sharedSecret, scheme.decapsulate(ct, sk)].map(toHex)).toEqual([known.ss, known.ss]);

        const answer = set.count0_first_ct_bit_flipped_ss;
        if (known.count !== 0 || answer === undefined) continue;
        const forge = () => toHex(scheme.decapsulate(withBitFlipped(ct, 0), sk));
        if (answer === null) expect(forge).toThrow(refusal('DECODING_FAILED'));
        else expect(forge()).toBe(answer);
      }
    }
  });
});

test.each(SCHEMES)('%s agrees on a fresh secret, in bytes of its stated sizes', (name) => {
  const scheme = lab.scheme(name);
  const keys = scheme.keygen();
  const sent = scheme.encapsulate(keys.publicKey);
  expect(scheme.decapsulate(sent.ciphertext, keys.secretKey)).toEqual(sent.sharedSecret);
  expect(scheme.encapsulate(keys.publicKey).sharedSecret).not.toEqual(sent.sharedSecret);
  for (const [field, bytes] of Object.entries({ ...keys, ...sent })) {
    expect([bytes.length, bytes.buffer.byteLength]).toEqual([scheme.sizes[field], bytes.length]);
  }
});

const ROUND_1 = SCHEMES.filter((name) => /^BIKE\d-L\d$/.test(name));

test.each(ROUND_1)('%s decapsulates with D1 and D2', (name) => {
  for (let i = 0; i < effort(2, 50); i++) {
    const { ciphertext, secretKey, sharedSecret } = exchange(lab.scheme(name), `${name} ${i}`);
    for (const decoder of ['d1', 'd2']) {
      expect(lab.scheme(name, { decoder }).decapsulate(ciphertext, secretKey)).toEqual(
        sharedSecret,
      );
    }
  }
});

// BIKE-Flip's thresholds are tuned to r = 12323, and mostly fail at the smaller r of round 1.
test.each(DECODERS.filter((name) => name !== 'bike-flip'))('round 1 takes %s', (decoder) => {
  for (const name of ['BIKE1-L1', 'BIKE3-L1']) {
    const scheme = lab.scheme(name, { decoder });
    const { ciphertext, secretKey, sharedSecret } = exchange(scheme, name);
    expect(scheme.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
  }
});

test('a decoder that is cut short fails, so it is the one that runs', () => {
  const scheme = lab.scheme('BIKE2-L1', { decoder: 'd1', iterations: 1 });
  const { ciphertext, secretKey } = exchange(scheme, 'short');
  expect(() => scheme.decapsulate(ciphertext, secretKey)).toThrow(refusal('DECODING_FAILED'));
});

test.each([
  ['BIKE-v4.1-L1', 'sha384', 32],
  ['BIKE-v4.2-L1', 'sha3-384', 32],
  ['BIKE2-L1-FO', 'sha384', 2 * 1473],
  ['BIKE2-L3-FO', 'sha384', 2 * 3103],
])('%s answers a forgery with K(sigma, ciphertext)', (name, hash, sigmaBytes) => {
  const scheme = lab.scheme(name);
  const { ciphertext, secretKey } = exchange(scheme, 'forgery');
  for (const bit of [0, 8 * ciphertext.length - 1]) {
    const forged = withBitFlipped(ciphertext, bit);
    const expected = createHash(hash).update(secretKey.slice(-sigmaBytes)).update(forged);
    expect(toHex(scheme.decapsulate(forged, secretKey))).toBe(expected.digest('hex').slice(0, 64));
  }
});

test('BIKE-2-CCA sends a syndrome and a masked seed, and hashes both with the error', () => {
  const scheme = lab.scheme('BIKE2-L1-FO');
  const { r } = scheme;
  const { ciphertext, secretKey, sharedSecret, random } = exchange(scheme, 'by hand');
  const [h0, h1] = [0, 1].map((i) => secretKey.slice(568 + 1473 * i, 568 + 1473 * (i + 1)));
  const syndrome = lab.multiply({ r, a: ciphertext.slice(0, 1473), b: h0 });
  const { error } = lab.decode({ r, h0, h1, syndrome });
  const halves = [error.filter((p) => p < r), error.filter((p) => p >= r).map((p) => p - r)];
  const e = Buffer.concat(halves.map((polynomial) => lab.encode({ r, polynomial })));

  expect(error).toHaveLength(134);
  const mask = fromHex(digest('sha384', e));
  expect(ciphertext.slice(1473).map((byte, i) => byte ^ mask[i])).toEqual(random.slice(32, 64));
  expect(toHex(sharedSecret)).toBe(digest('sha384', Buffer.concat([e, ciphertext])).slice(0, 64));
});

test('bad input is refused by name', () => {
  const scheme = lab.scheme('BIKE1-L1');
  const { publicKey, ciphertext, secretKey } = exchange(scheme, 'bad input');
  const padded = withBitFlipped(publicKey, 8 * publicKey.length - 1);
  for (const [call, code, message] of [
    [() => lab.scheme('BIKE4-L1'), 'INVALID_PARAMETER', /'BIKE1-L1', /],
    [() => lab.scheme('BIKE1-L1', { decoder: 'd3' }), 'INVALID_PARAMETER', /decoder/],
    [() => lab.scheme('BIKE3-L1', { u: 0 }), 'INVALID_PARAMETER', /got 'u'/],
    [() => scheme.keygen(new Uint8Array(96)), 'INVALID_LENGTH', /random must be 64/],
    [() => scheme.encapsulate('key'), 'INVALID_TYPE', /publicKey/],
    [() => scheme.encapsulate(padded), 'INVALID_ENCODING', /f1 of publicKey/],
    [() => scheme.decapsulate(ciphertext.slice(1), secretKey), 'INVALID_LENGTH', /ciphertext/],
    [() => scheme.decapsulate(ciphertext, publicKey), 'INVALID_SECRET_KEY', /weight 71/],
  ]) {
    expect(call).toThrow(refusal(code, message));
  }
});
