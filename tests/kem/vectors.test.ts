// The outside test vectors: full answers, digests, and the cases that catch a slightly wrong decoder.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { digest, fromHex, toHex } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { bikeError } from '../support/errors.ts';
import { BUILDS } from '../support/sets.ts';
import { readVectors, vectorName } from '../support/vectors.ts';

function replay(kem, known) {
  const seed = fromHex(known.keygen_random);
  const { publicKey, secretKey } = kem.keygen({ seed, reusable: true });
  const sent = kem.encapsulateForTesting(publicKey, fromHex(known.encaps_random).slice(0, 32));
  expect(toHex(sent.sharedSecret)).toBe(known.ss);
  expect(toHex(kem.decapsulate(sent.ciphertext, secretKey))).toBe(known.ss);
  return [publicKey, secretKey.export(), sent.ciphertext];
}

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  test('gives the full known answers', async (context) => {
    const kem = await loadBike(build);
    const { cases } = readVectors(context, vectorName('kat', build));
    expect(cases.length).toBeGreaterThan(4);
    for (const known of cases) {
      expect(replay(kem, known).map(toHex)).toEqual([known.pk, known.sk, known.ct]);
    }
  });

  // These are the records of known-answers.test.ts again, so the short form takes every tenth.
  test('gives the known digests', async (context) => {
    const kem = await loadBike(build);
    const { cases } = readVectors(context, vectorName('digests', build));
    expect(cases).toHaveLength(100);
    for (const known of cases.filter(({ count }) => count % effort(10, 1) === 0)) {
      const digests = replay(kem, known).map((bytes) => digest('sha3-256', bytes));
      expect(digests).toEqual([known.pk_sha3_256, known.sk_sha3_256, known.ct_sha3_256]);
    }
  });

  test('answers forgeries and weak keys as the peers do, and refuses padding', async (context) => {
    const kem = await loadBike(build);
    const { keys, cases, encaps_cases = [] } = readVectors(context, vectorName('decaps', build));
    const imported = new Map(
      keys.map(({ id, sk }) => [id, kem.importSecretKey(fromHex(sk), { reusable: true })]),
    );
    expect(cases.length).toBeGreaterThan(30);
    for (const { name, key, ct, ss } of cases) {
      const decapsulate = () => toHex(kem.decapsulate(fromHex(ct), imported.get(key)));
      if (name.startsWith('padding-'))
        expect(decapsulate, name).toThrow(bikeError('INVALID_ENCODING'));
      else expect(decapsulate(), name).toBe(ss);
    }
    for (const { pk } of encaps_cases) {
      expect(() => kem.encapsulate(fromHex(pk))).toThrow(bikeError('INVALID_ENCODING', 'padding'));
    }
  });
});
