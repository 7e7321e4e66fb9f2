// The model judges the product, so it is itself checked against outside answers.
import { describe, expect, test } from 'vitest';
import { fromHex } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { exchangeInputs, forgedCiphertexts, outsideAnswers } from '../support/outside-answers.ts';
import { SETS } from '../support/sets.ts';
import { fingerprint } from '../support/vectors.ts';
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
  const known = outsideAnswers(set);

  test('gives the known answers and decoder traces', () => {
    const [exchanges, decodings] = [[], []];
    for (const { seed, message } of exchangeInputs(set)) {
      const key = model.keygen(seed);
      const sent = model.encapsulate(key.publicKey, message);
      const { sharedSecret, decoding } = model.decapsulate(sent.ciphertext, key);
      expect(sharedSecret).toEqual(sent.sharedSecret);
      exchanges.push([key.publicKey, model.store(key), sent.ciphertext, sharedSecret]);
      decodings.push([decoding.trace, toPositions(decoding.error)]);
    }
    expect(fingerprint(exchanges)).toBe(known.exchanges);
    expect(fingerprint(decodings)).toBe(known.decodings);
  });

  test('answers forgeries as the peers do', () => {
    const key = model.keygen(fromHex(known.keySeed));
    const { ciphertext } = model.encapsulate(key.publicKey, fromHex(known.message));
    const answers = Object.values(forgedCiphertexts(set, ciphertext)).map((forged) => [
      forged,
      model.decapsulate(forged, key).sharedSecret,
    ]);
    expect(fingerprint(answers)).toBe(known.forgeries);
  });
});
