// The outside decodings that no seed gives.
import { describe, expect, test } from 'vitest';
import { splitError } from '../model/decoder.ts';
import { concat } from '../model/kem.ts';
import { PARAMS } from '../model/params.ts';
import { encode, fromPositions } from '../model/ring.ts';
import { digest, fromHex } from '../support/bytes.ts';
import { SETS } from '../support/sets.ts';
import { readExtra, vectorName } from '../support/vectors.ts';
import { ARPIN, decodeCiphertext } from './decoder-support.ts';
import { lab, traceOf } from './support.ts';

describe.each(SETS)('the decoder of version $version, level $level', (set) => {
  const { r } = PARAMS[set.level];

  test('follows the traces of forged, heavy and weak-key ciphertexts', () => {
    const { keys, cases } = readExtra(vectorName('decaps', set));
    const wellFormed = cases.filter(({ name }) => !name.startsWith('padding'));
    expect(wellFormed.length).toBeGreaterThan(25);
    for (const known of wellFormed) {
      const { sk } = keys.find(({ id }) => id === known.key);
      const { steps, error, decoded } = decodeCiphertext(set, fromHex(sk), fromHex(known.ct));
      const halves = splitError(r, fromPositions(error)).map((half) => encode(r, half));
      expect(traceOf(steps), known.name).toEqual(known.trace);
      expect(digest('sha3-256', concat(...halves)), known.name).toBe(known.decoded_sha3_256);
      expect([steps.at(-1).syndromeWeightAfter, decoded]).toEqual([
        known.final_syndrome_weight,
        known.final_syndrome_weight === 0,
      ]);
    }
  });
});

test("with Arpin et al.'s settings, BGF makes the very mistakes of their failures", () => {
  const { failures } = readExtra('error-floor');
  expect(failures).toHaveLength(82);
  const { d: _, filter: __, ...settings } = ARPIN;
  for (const { r, h0, h1, error, estimate } of failures) {
    const syndrome = lab.syndrome({ r, h0, h1, error });
    expect(lab.decode({ r, h0, h1, syndrome, ...settings }).error).toEqual(estimate);
  }
});
