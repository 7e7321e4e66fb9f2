import { expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { exchangeInputs, outsideAnswers } from '../support/outside-answers.ts';
import { SETS } from '../support/sets.ts';
import { fingerprint } from '../support/vectors.ts';
import { decodeCiphertext } from './decoder-support.ts';
import { traceOf } from './support.ts';

test.each(SETS)(
  'the decoder of version $version, level $level follows the outside traces',
  async (set) => {
    const kem = await loadBike(set);
    const decodings = exchangeInputs(set).map(({ seed, message }) => {
      const { publicKey, secretKey } = kem.keygen({ seed });
      const { ciphertext } = kem.encapsulateForTesting(publicKey, message);
      const { steps, error } = decodeCiphertext(set, secretKey.export(), ciphertext);
      return [traceOf(steps), error];
    });
    expect(fingerprint(decodings)).toBe(outsideAnswers(set).decodings);
  },
);
