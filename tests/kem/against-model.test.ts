// Seeded property tests: both binaries against the BigInt model, also where decoding fails.
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { hash, modelKem } from '../model/kem.ts';
import { fromPositions } from '../model/ring.ts';
import { Stream } from '../model/sample.ts';
import { seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { awkwardKeys } from '../support/keys.ts';
import { BACKENDS, SETS } from '../support/sets.ts';

describe.each(SETS)('$version level $level', async (set) => {
  const model = modelKem(set.level, set.version);
  const kems = await Promise.all(BACKENDS.map((backend) => loadBike({ ...set, backend })));
  const bytesFor = (label: string, length: number) => seedFor(`${label} ${set.level}`, length);

  /** Asserts that both binaries decapsulate as the model does, and returns what the model found. */
  function decapsulateAll(ciphertext: Uint8Array, key) {
    const expected = model.decapsulate(ciphertext, key);
    for (const kem of kems) {
      const secretKey = kem.importSecretKey(model.store(key));
      expect(kem.decapsulate(ciphertext, secretKey)).toEqual(expected.sharedSecret);
    }
    return expected;
  }

  test('keys, ciphertexts and secrets agree', () => {
    for (let i = 0; i < effort(1, 20); i++) {
      const [seed, m] = [bytesFor(`seed ${i}`, 64), bytesFor(`m ${i}`, 32)];
      const key = model.keygen(seed);
      const { ciphertext, sharedSecret } = model.encapsulate(key.publicKey, m);
      for (const kem of kems) {
        const { publicKey, secretKey } = kem.keygen({ seed, reusable: true });
        const sent = kem.encapsulateForTesting(publicKey, m);
        const received = kem.decapsulate(ciphertext, secretKey);
        expect([publicKey, secretKey.export(), sent.ciphertext].map(toHex)).toEqual(
          [key.publicKey, model.store(key), ciphertext].map(toHex),
        );
        expect([sent.sharedSecret, received]).toEqual([sharedSecret, sharedSecret]);
      }
    }
  });

  test('errors that are too heavy, or not from H, give K(sigma, c)', () => {
    const key = model.keygen(bytesFor('heavy', 64));
    const { t, r } = model;
    const recovered = effort([t, 2 * t], [t - 1, t, t + 1, t + 30, t + 40, 2 * t]).map((weight) => {
      const error = fromPositions(new Stream(bytesFor('error', 32)).sample(weight, 2 * r));
      const { ciphertext } = model.encapsulate(key.publicKey, bytesFor('m', 32), error);
      const { accepted, decoding } = decapsulateAll(ciphertext, key);
      expect(accepted).toBe(false);
      return decoding.error === error;
    });
    expect(new Set(recovered)).toEqual(new Set([true, false]));
  });

  // The decoder recovers both the error and m, so only a comparison of every bit with H(m) tells.
  if (set.level <= effort(1, 5)) {
    test("an error one bit away from H's is rejected", () => {
      const [key, m] = [model.keygen(bytesFor('near', 64)), bytesFor('m', 32)];
      const { r } = model;
      for (const position of [0, r >> 1, r - 1, r, 2 * r - 1]) {
        const error = model.sampleError(key.publicKey, m).error ^ fromPositions([position]);
        const { ciphertext } = model.encapsulate(key.publicKey, m, error);
        const { accepted, decoding } = decapsulateAll(ciphertext, key);
        expect([accepted, decoding.error === error]).toEqual([false, true]);
      }
    });
  }

  test('keys with positions at the ends and on word boundaries agree', () => {
    const { atBothEnds, onWordBoundaries } = awkwardKeys(set);
    for (const key of [atBothEnds, onWordBoundaries]) {
      decapsulateAll(model.encapsulate(key.publicKey, bytesFor('m', 32)).ciphertext, key);
    }
  });

  // Only here does the shared secret show whether the decoder took exactly the right steps.
  if (set.level <= effort(1, 5)) {
    test('a weak key fails on the very same ciphertexts', () => {
      const { weak } = awkwardKeys(set);
      const verdicts = Array.from({ length: effort(16, 100) }, (_, i) => {
        const { ciphertext } = model.encapsulate(weak.publicKey, bytesFor(`weak ${i}`, 32));
        return decapsulateAll(ciphertext, weak).accepted;
      });
      for (const outcome of [true, false]) {
        const count = verdicts.filter((verdict) => verdict === outcome).length;
        expect(count, `accepted: ${outcome}`).toBeGreaterThan(verdicts.length / 4);
      }
    });
  }

  test('sigma decides the secret of a forged ciphertext, and of no honest one', () => {
    const seed = bytesFor('sigma', 64);
    for (const kem of kems) {
      for (const variant of [seed, withBitFlipped(seed, 511)]) {
        const { publicKey, secretKey } = kem.keygen({ seed: variant, reusable: true });
        const m = bytesFor('m', 32);
        const { ciphertext } = kem.encapsulateForTesting(publicKey, m);
        expect(kem.decapsulate(ciphertext, secretKey)).toEqual(hash(m, ciphertext));
        for (const bit of [0, model.r - 1, 8 * publicKey.length, 8 * ciphertext.length - 1]) {
          const forged = withBitFlipped(ciphertext, bit);
          expect(kem.decapsulate(forged, secretKey)).toEqual(hash(variant.subarray(32), forged));
        }
      }
    }
  });
});
