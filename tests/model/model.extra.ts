// The model against the outside cases that only the vectors hold.
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../support/bytes.ts';
import { effort, FULL } from '../support/effort.ts';
import { SETS } from '../support/sets.ts';
import { readExtra, vectorName } from '../support/vectors.ts';
import { modelKem } from './kem.ts';

test.each(SETS.filter(({ level }) => level <= effort(1, 5)))(
  '$version level $level follows the known traces where decoding is hard',
  (set) => {
    const model = modelKem(set.level, set.version);
    const { keys, cases } = readExtra(vectorName('decaps', set));
    const key = model.keygen(fromHex(keys[0].keygen_random));
    const hard = cases.filter(({ name }) => /^(heavy|near-codeword)/.test(name));
    expect(hard).toHaveLength(6);
    for (const known of hard) {
      const { sharedSecret, decoding } = model.decapsulate(fromHex(known.ct), key);
      expect([toHex(sharedSecret), decoding.trace], known.name).toEqual([known.ss, known.trace]);
    }
  },
);

if (FULL) {
  test.each(SETS)('$version level $level follows the trace of every full record', (set) => {
    const model = modelKem(set.level, set.version);
    for (const known of readExtra(vectorName('kat', set)).cases) {
      const key = model.keygen(fromHex(known.keygen_random));
      const sent = model.encapsulate(key.publicKey, fromHex(known.encaps_random).slice(0, 32));
      const { sharedSecret, decoding } = model.decapsulate(sent.ciphertext, key);
      const parts = [key.publicKey, model.store(key), sent.ciphertext, sharedSecret];
      expect(parts.map(toHex)).toEqual([known.pk, known.sk, known.ct, known.ss]);
      expect(decoding.trace).toEqual(known.trace);
    }
  });
}
