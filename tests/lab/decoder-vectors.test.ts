import { describe, expect, test } from 'vitest';
import { splitError } from '../model/decoder.ts';
import { concat } from '../model/kem.ts';
import { PARAMS } from '../model/params.ts';
import { decode, encode, fromPositions, multiplySparse, toPositions } from '../model/ring.ts';
import { digest, fromHex } from '../support/bytes.ts';
import { SETS } from '../support/sets.ts';
import { readVectors, vectorName } from '../support/vectors.ts';
import { lab, traceOf } from './support.ts';

describe.each(SETS)('the decoder of version $version, level $level', (set) => {
  const { r, d } = PARAMS[set.level];
  const bytes = Math.ceil(r / 8);
  const decoder = set.version === '5.1' ? 'bgf' : 'bike-flip';

  function decodeCiphertext(sk: string, ct: string) {
    const halves = fromHex(sk).subarray(set.version === '5.1' ? 8 * d : 0);
    const [h0, h1] = [0, bytes].map((at) => toPositions(decode(halves.subarray(at, at + bytes))));
    const syndrome = encode(r, multiplySparse(r, decode(fromHex(ct).subarray(0, bytes)), h0));
    return lab.decode({ r, h0, h1, syndrome, decoder });
  }

  test('follows the traces of the known answers', (context) => {
    for (const known of readVectors(context, vectorName('kat', set)).cases) {
      const { steps, error } = decodeCiphertext(known.sk, known.ct);
      expect(traceOf(steps)).toEqual(known.trace);
      expect(error).toEqual(known.error.toSorted((a, b) => a - b));
    }
  });

  test('follows the traces of forged, heavy and weak-key ciphertexts', (context) => {
    const { keys, cases } = readVectors(context, vectorName('decaps', set));
    const wellFormed = cases.filter(({ name }) => !name.startsWith('padding'));
    expect(wellFormed.length).toBeGreaterThan(25);
    for (const known of wellFormed) {
      const { sk } = keys.find(({ id }) => id === known.key);
      const { steps, error, decoded } = decodeCiphertext(sk, known.ct);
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
