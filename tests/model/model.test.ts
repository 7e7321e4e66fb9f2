// The model judges the product, so it is itself checked against outside answers.
import { describe, expect, test } from 'vitest';
import { fromHex, toHex } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { SETS } from '../support/sets.ts';
import { readVectors, vectorName } from '../support/vectors.ts';
import { modelKem } from './kem.ts';
import { fromPositions, invert, kSquare, multiply, toPositions, weight } from './ring.ts';

test('modulo x^11 - 1, exactly the odd-weight elements but all-ones have an inverse', () => {
  for (let a = 0n; a < 2048n; a++) {
    const inverse = invert(11, a);
    if (weight(a) % 2 === 0 || a === 2047n) expect(inverse).toBeUndefined();
    else expect(multiply(11, a, inverse)).toBe(1n);
  }
});

test('k-squaring is k squarings', () => {
  const a = fromPositions([0, 3, 17, 58]);
  let power = a;
  for (let k = 0; k < 70; k++, power = multiply(59, power, power)) {
    expect(kSquare(59, a, k)).toBe(power);
  }
});

describe.each(SETS.filter(({ level }) => level <= effort(1, 5)))('$version level $level', (set) => {
  const model = modelKem(set.level, set.version);

  test('gives the known answers and decoder traces', (context) => {
    const { cases } = readVectors(context, vectorName('kat', set));
    for (const known of effort([cases[0], cases.at(-1)], cases)) {
      const key = model.keygen(fromHex(known.keygen_random));
      const sent = model.encapsulate(key.publicKey, fromHex(known.encaps_random).slice(0, 32));
      const { sharedSecret, decoding } = model.decapsulate(sent.ciphertext, key);
      const parts = [key.publicKey, model.store(key), sent.ciphertext, sent.sharedSecret];
      expect(parts.map(toHex)).toEqual([known.pk, known.sk, known.ct, known.ss]);
      expect(toHex(sharedSecret)).toBe(known.ss);
      expect(decoding.trace).toEqual(known.trace);
      expect(toPositions(decoding.error)).toEqual(known.error.toSorted((a, b) => a - b));
    }
  });

  test('follows the known traces where decoding is hard', (context) => {
    const { keys, cases } = readVectors(context, vectorName('decaps', set));
    const key = model.keygen(fromHex(keys[0].keygen_random));
    const hard = cases.filter(({ name }) => /^(heavy|near-codeword)/.test(name));
    expect(hard).toHaveLength(6);
    for (const known of hard) {
      const { sharedSecret, decoding } = model.decapsulate(fromHex(known.ct), key);
      expect([toHex(sharedSecret), decoding.trace], known.name).toEqual([known.ss, known.trace]);
    }
  });
});
