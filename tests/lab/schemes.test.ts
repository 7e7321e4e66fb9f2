import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DECODERS, SCHEMES } from '../../bindings/lab/index.ts';
import { createDrbg } from '../../cli/kat/drbg.ts';
import { digest, fromHex, seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { FORGERY_ANSWERS, fingerprintsOf, KNOWN_ANSWERS } from './schemes-answers.ts';
import { lab, refusal } from './support.ts';

function exchange(scheme, label: string) {
  const keys = scheme.keygen(seedFor(`${label} key`, scheme.sizes.random));
  const random = seedFor(`${label} message`, scheme.sizes.random);
  return { ...keys, ...scheme.encapsulate(keys.publicKey, random), random };
}

/** The first exchanges of a NIST known-answer file. */
function standardExchanges(scheme, count: number) {
  const nextSeed = createDrbg(Uint8Array.from({ length: 48 }, (_, i) => i));
  return Array.from({ length: count }, () => {
    const request = createDrbg(nextSeed(48));
    const keys = scheme.keygen(request(scheme.sizes.random));
    return { ...keys, ...scheme.encapsulate(keys.publicKey, request(scheme.sizes.random)) };
  });
}

test.each(Object.entries(KNOWN_ANSWERS))('%s gives its known answers', (name, known) => {
  const scheme = lab.scheme(name);
  const exchanges = standardExchanges(scheme, 10);
  const records = exchanges.map(({ publicKey, secretKey, ciphertext, sharedSecret }) => ({
    pk_sha3_256: digest('sha3-256', publicKey),
    sk_sha3_256: digest('sha3-256', secretKey),
    ct_sha3_256: digest('sha3-256', ciphertext),
    ss: toHex(sharedSecret),
  }));
  expect(fingerprintsOf(records)).toEqual(known);
  for (const { ciphertext, secretKey, sharedSecret } of exchanges) {
    expect(scheme.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
  }
});

test.each(Object.entries(FORGERY_ANSWERS))('%s answers a forgery as liboqs does', (name, known) => {
  const scheme = lab.scheme(name);
  const [{ ciphertext, secretKey }] = standardExchanges(scheme, 1);
  const forge = () => toHex(scheme.decapsulate(withBitFlipped(ciphertext, 0), secretKey));
  if (known === null) expect(forge).toThrow(refusal('DECODING_FAILED'));
  else expect(forge()).toBe(known);
});

test.each(SCHEMES)('%s agrees on a fresh secret, in bytes of its stated sizes', (name) => {
  const scheme = lab.scheme(name);
  expect(name).toContain(`-L${scheme.level}`);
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
    // BF-Max's t iterations leave none to undo a wrong flip, which is common at this r.
    const scheme = lab.scheme(name, { decoder, ...(decoder === 'bf-max' && { iterations: 300 }) });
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
