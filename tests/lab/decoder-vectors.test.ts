import { describe, expect, test } from 'vitest';
import { splitError } from '../model/decoder.ts';
import { concat, modelKem } from '../model/kem.ts';
import { decode, encode, fromPositions, multiplySparse, toPositions } from '../model/ring.ts';
import { digest, fromHex } from '../support/bytes.ts';
import { SETS } from '../support/sets.ts';
import { readVectors, vectorName } from '../support/vectors.ts';
import { lab, traceOf } from './support.ts';

describe.each(SETS)('the decoder of version $version, level $level', (set) => {
  const model = modelKem(set.level, set.version);
  const { r, d } = model;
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

  test('follows the traces of all hundred digests', (context) => {
    const { cases } = readVectors(context, vectorName('digests', set));
    expect(cases).toHaveLength(100);
    for (const known of cases) {
      const { h0, h1 } = model.sampleKey(fromHex(known.keygen_random));
      const publicKey = lab.multiply({ r, a: lab.invert({ r, polynomial: h0 }).inverse, b: h1 });
      const { error } = model.sampleError(publicKey, fromHex(known.encaps_random).slice(0, 32));
      const syndrome = lab.syndrome({ r, h0, h1, error: toPositions(error) });
      expect(traceOf(lab.decode({ r, h0, h1, syndrome, decoder }).steps)).toEqual(known.trace);
    }
  });
});
