import { describe, expect, test } from 'vitest';
import { decode, multiplySparse } from '../model/ring.ts';
import { lab, refusal } from './support.ts';

const METHODS = ['plain', 'barrel', 'walk'] as const;

describe.each([
  { r: 3, d: 2 },
  { r: 127, d: 5 },
  { r: 1543, d: 5 },
  { r: 2053, d: 9 },
  { r: 12323, d: 71 },
  { r: 40973, d: 7 },
])('at r = $r', ({ r, d }) => {
  const syndrome = lab.randomPolynomial({ r });
  const { h0, h1 } = lab.randomKey({ r, d });

  test.each(METHODS)('%s gives the right rotations', (method) => {
    const edges = [r - 1, 0, 111, 112, 128, 783, 784].filter((k) => k < r);
    for (const positions of [h0.toReversed(), edges, [r - 1]]) {
      const { rotations } = lab.rotationAccesses({ r, positions, method, syndrome });
      expect(rotations.map(decode)).toEqual(
        positions.map((k) => multiplySparse(r, decode(syndrome), [(r - k) % r])),
      );
    }
  });

  test.each(METHODS)(
    "%s reads inside its buffer, and by the key only if it is 'plain'",
    (method) => {
      const [a, b] = [h0, h1].map((positions) => lab.rotationAccesses({ r, positions, method }));
      expect(a.accesses.every((word) => word < a.words)).toBe(true);
      expect([a.cost, a.passes]).toEqual([b.accesses.length, b.passes]);
      // A syndrome of one word leaves plain code nothing to choose.
      expect(a.accesses.join() === b.accesses.join()).toBe(method !== 'plain' || r < 128);
    },
  );

  test("the plain code's first reads give the key away", () => {
    const { accesses, passes } = lab.rotationAccesses({ r, positions: h0, method: 'plain' });
    expect(passes.map((at) => accesses[at])).toEqual(h0.map((k) => k >> 7));
  });
});

test('the costs at level 1 are those that the sizes give', () => {
  const { h0: positions } = lab.randomKey({ r: 12323, d: 71 });
  const costs = METHODS.map((method) => lab.rotationAccesses({ r: 12323, positions, method }).cost);
  // 97 words, and 7 stages. The walk has 15 added stops, and 112 rows with 7 ahead and 8 for its seam.
  expect(costs).toEqual([71 * 98, 71 * (2 * (7 * 97 + 127) + 98), (71 + 15) * (112 + 7 + 8)]);
});

test.each([
  [{ positions: [] }, /number of positions/],
  [{ positions: [13] }, /each position/],
  [{ method: 'fft' }, /method/],
])('%j is refused', (change, message) => {
  expect(() => lab.rotationAccesses({ r: 13, positions: [1], method: 'walk', ...change })).toThrow(
    refusal('INVALID_PARAMETER', message),
  );
});
