// The kernels that take secret positions, against the plain model.
import { describe, expect, test } from 'vitest';
import { probeCounters, probePositions } from '../../bindings/generated/probes.ts';
import { atLeast, blockCounters, splitError } from '../model/decoder.ts';
import { encode, fromPositions } from '../model/ring.ts';
import { toHex } from '../support/bytes.ts';
import { AWKWARD_R, BUILDS, KEM_R, positionLists, randomPolynomial } from './support.ts';

function checkCounters(r: number, positions: number[], syndrome: bigint, threshold: number) {
  const counts = blockCounters(r, syndrome, positions);
  const reached = toHex(encode(r, atLeast(counts, threshold)));
  const inputs = [Uint32Array.from(positions), encode(r, syndrome)] as const;
  for (const { backend, wasm } of BUILDS) {
    const got = probeCounters(wasm, r, positions.length, threshold, ...inputs);
    const firstWrong = got.counts.findIndex((count, j) => count !== counts[j]);
    expect({ backend, firstWrong, reached: toHex(got.reached) }).toEqual({
      backend,
      firstWrong: -1,
      reached,
    });
  }
}

function checkScatter(r: number, positions: number[]) {
  const kept = [...new Set(positions)].filter((p) => p < 2 * r).sort((a, b) => a - b);
  const pair = splitError(r, fromPositions(kept)).map((half) => toHex(encode(r, half)));
  const first = kept.filter((p) => p < r);
  for (const { wasm } of BUILDS) {
    const got = probePositions(wasm, r, positions.length, Uint32Array.from(positions));
    expect(toHex(got.pair)).toBe(pair.join(''));
    expect([...got.listed.subarray(0, first.length)]).toEqual(first);
  }
}

describe.each([...AWKWARD_R, ...KEM_R, 65535])('at r = %i', (r) => {
  // Counts that leave every remainder in a batch of rotations, across the values of r.
  const d = r > 9000 ? 71 : 9 + (r % 23);

  test.each(Object.entries(positionLists(r, d)))('counters for positions %s', (_, positions) => {
    checkCounters(r, positions, randomPolynomial(`syndrome ${r}`, r), positions.length >> 1);
  });

  test.each(Object.entries(positionLists(2 * r, d)))('bits at positions %s', (_, positions) => {
    checkScatter(r, positions);
  });

  test('a position out of range is ignored, and a repeated one counts once', () => {
    checkScatter(r, [2 * r, r, r - 1, r, 0, 0, 2 ** 19 + 1, 2 ** 31 + 2, 2 ** 32 - 1]);
  });
});

test.each([0, 1, 127, 128, 129, 255, 256, 511, 2 ** 31 - 1])(
  'the largest counters compare truly with a threshold of %i',
  (threshold) => {
    const r = 1031;
    const { random } = positionLists(r, 255);
    for (const syndrome of [0n, (1n << BigInt(r)) - 1n, randomPolynomial('heavy', r)]) {
      checkCounters(r, random, syndrome, threshold);
    }
  },
);

test.each([1, 2, 7, 8, 15, 16, 17, 32, 64, 128])('counters carry up to a full %i', (d) => {
  checkCounters(601, positionLists(601, d).random, (1n << 601n) - 1n, d);
});
