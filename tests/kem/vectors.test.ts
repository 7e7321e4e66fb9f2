// The outside cases that a seed rebuilds. known-answers.test.ts has NIST's hundred records, and
// vectors.extra.ts the cases that catch a slightly wrong decoder.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { fromHex } from '../support/bytes.ts';
import { exchangeInputs, forgedCiphertexts, outsideAnswers } from '../support/outside-answers.ts';
import { BUILDS } from '../support/sets.ts';
import { fingerprint } from '../support/vectors.ts';

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  const known = outsideAnswers(build);

  test('gives the outside exchanges, also where the key sampler discards a word', async () => {
    const kem = await loadBike(build);
    const exchanges = exchangeInputs(build).map(({ seed, message }) => {
      const { publicKey, secretKey } = kem.keygen({ seed, reusable: true });
      const { ciphertext, sharedSecret } = kem.encapsulateForTesting(publicKey, message);
      expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
      return [publicKey, secretKey.export(), ciphertext, sharedSecret];
    });
    expect(fingerprint(exchanges)).toBe(known.exchanges);
  });

  test('answers forgeries as the peers do', async () => {
    const kem = await loadBike(build);
    const { publicKey, secretKey } = kem.keygen({ seed: fromHex(known.keySeed), reusable: true });
    const { ciphertext } = kem.encapsulateForTesting(publicKey, fromHex(known.message));
    const answers = Object.values(forgedCiphertexts(build, ciphertext)).map((forged) => [
      forged,
      kem.decapsulate(forged, secretKey),
    ]);
    expect(fingerprint(answers)).toBe(known.forgeries);
  });
});
