// Hashing, sampling and thresholds, against js-sha3 and the plain model.
import { sha3_384 } from 'js-sha3';
import { describe, expect, test } from 'vitest';
import { probeHashes, probeSample, probeThresholds } from '../../bindings/generated/probes.ts';
import { bikeFlipThreshold } from '../model/decoder.ts';
import { PARAMS } from '../model/params.ts';
import { Stream } from '../model/sample.ts';
import { seedFor, toHex } from '../support/bytes.ts';
import { BUILDS } from './support.ts';

const hash = (bytes: Uint8Array) => Uint8Array.from(sha3_384.array(bytes).slice(0, 32));

describe.each(BUILDS)('on $backend', ({ wasm }) => {
  test('hashes of every length across three blocks, alone and chained', () => {
    for (let length = 32; length <= 3 * 104 + 1; length++) {
      for (const innerLength of [length, 2 * length + 7]) {
        const [inner, outer] = [seedFor('inner', innerLength), seedFor('outer', length)];
        const first = hash(inner);
        const masked = outer.map((byte, i) => byte ^ (first[i - length + 32] ?? 0));
        expect(toHex(probeHashes(wasm, innerLength, length, inner, outer).digests)).toBe(
          [first, first, hash(masked)].map(toHex).join(''),
        );
      }
    }
  });

  // A list as long as its range is mostly duplicates, and a bound near 2^31 discards many words.
  test.each([
    [1, 1, 0],
    [9, 9, 135],
    [64, 64, 136],
    [71, 100, 137],
    [264, 81946, 64],
    [40, 2 ** 31 - 2 ** 29, 32],
  ])('%i positions below %i, from a seed of %i bytes', (count, n, seedBytes) => {
    const seed = seedFor('sampler', seedBytes);
    for (const draw of ['scaled', 'unbiased'] as const) {
      const { positions } = probeSample(wasm, count, n, draw === 'unbiased', seedBytes, seed);
      expect([...positions]).toEqual(new Stream(seed).sample(count, n, draw));
    }
  });

  // Each threshold is the greater of a function of the weight and one of the first weight, both
  // rising, so these two sweeps cover every pair.
  describe.each([1, 3, 5] as const)('level %i thresholds, for every weight', (level) => {
    const { r, d, bgf, bikeFlip } = PARAMS[level];
    const masked = (d + 1) / 2 + 1;
    test.each([
      ['BGF', (step, _, weight) => (step === 1 || step === 2 ? masked : bgf.threshold(weight))],
      ['BIKE-Flip', (step, ...weights) => bikeFlipThreshold(bikeFlip, d, step + 1, ...weights)],
    ])('%s', (name, expected) => {
      for (let step = 0; step < 7; step++) {
        const got = probeThresholds(wasm, level, name !== 'BGF', step, r + 1);
        expect(got.byWeight.findIndex((t, s) => t !== expected(step, 0, s))).toBe(-1);
        expect(got.byFirstWeight.findIndex((t, s) => t !== expected(step, s, 0))).toBe(-1);
      }
    });
  });
});
