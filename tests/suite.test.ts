// The performance suite's own logic. No test here depends on how long anything takes.
import { expect, test } from 'vitest';
import { KNOWN_ANSWERS, KNOWN_INPUTS } from '../demo/suite/known-answers.ts';
import { concat, modelKem } from './model/kem.ts';
import { digest, withBitFlipped } from './support/bytes.ts';
import { SETS } from './support/sets.ts';

test.each(SETS)(
  "the known answer of $version level $level is the model's",
  ({ level, version }) => {
    const model = modelKem(level, version);
    const key = model.keygen(KNOWN_INPUTS.seed);
    const { ciphertext, sharedSecret } = model.encapsulate(key.publicKey, KNOWN_INPUTS.m);
    const rejection = model.decapsulate(withBitFlipped(ciphertext, 0), key).sharedSecret;
    const all = concat(key.publicKey, ciphertext, sharedSecret, sharedSecret, rejection);
    expect(KNOWN_ANSWERS[version][level]).toBe(digest('sha256', all));
  },
);
