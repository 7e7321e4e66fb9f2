import { describe, expect, test } from 'vitest';
import { lab, refusal } from './support.ts';

const rotate = (r: number, block: number[], by: number) => block.map((p) => (p + by) % r);
const shared = (a: number[], b: number[]) => a.filter((p) => b.includes(p)).length;
const range = (n: number) => [...Array(n).keys()];

/** The overlaps of a with each rotation of b, from `first` on. */
const overlaps = (r: number, a: number[], b: number[], first = 0) =>
  range(r)
    .slice(first)
    .map((by) => shared(a, rotate(r, b, by)));

const within = (r: number, { h0, h1 }) => [h0, h1].flatMap((h) => overlaps(r, h, h, 1));
const between = (r: number, { h0, h1 }) => overlaps(r, h0, h1);
const highest = (r: number, key) => Math.max(...within(r, key), ...between(r, key));

function longestProgression(r: number, block: number[]) {
  const lengthFrom = (p: number, step: number) =>
    range(block.length + 1).findIndex((i) => !block.includes((p + i * step) % r));
  return Math.max(
    ...block.flatMap((p) => block.filter((q) => q > p).map((q) => lengthFrom(p, q - p))),
    ...block.flatMap((p) => block.filter((q) => q < p).map((q) => lengthFrom(p, r + q - p))),
  );
}

const STRENGTH = {
  I: (r: number, { h0, h1 }) => [longestProgression(r, h0), longestProgression(r, h1)],
  II: within,
  III: between,
};

/** Every count must lie within 4.5 standard deviations of an equal share. */
function expectEven(counts: Map<string, number>, cases: number) {
  const mean = [...counts.values()].reduce((a, b) => a + b) / cases;
  expect(counts.size).toBe(cases);
  for (const count of counts.values())
    expect(Math.abs(count - mean)).toBeLessThan(4.5 * Math.sqrt(mean));
}

const subsets = (n: number, k: number): number[][] =>
  k === 0 ? [[]] : range(n).flatMap((last) => subsets(last, k - 1).map((rest) => [...rest, last]));

describe.each(['I', 'II', 'III'] as const)('type %s', (weak) => {
  test('has its weakness, and d distinct positions in each block', () => {
    const [r, d] = [1019, 15];
    for (let trial = 0; trial < 16; trial++) {
      const weakness = 7 + (trial % 8);
      const key = lab.randomKey({ r, d, weak, weakness, trial });
      expect([new Set(key.h0).size, new Set(key.h1).size]).toEqual([d, d]);
      // Another position may happen to extend a progression.
      const most = Math.max(...STRENGTH[weak](r, key));
      expect(weak === 'I' ? [weakness, weakness + 1] : [weakness]).toContain(most);
    }
  });

  test('is drawn at the ends of its range, and refused past them', () => {
    const [least, most] = { I: [1, 9], II: [5, 8], III: [5, 9] }[weak];
    for (const weakness of [least, most]) {
      const { h0, h1 } = lab.randomKey({ r: 13, d: 9, weak, weakness });
      expect([new Set(h0).size, new Set(h1).size]).toEqual([9, 9]);
    }
    for (const weakness of [least - 1, most + 1]) {
      expect(() => lab.randomKey({ r: 13, d: 9, weak, weakness })).toThrow(
        refusal('INVALID_PARAMETER', /weakness/),
      );
    }
  });
});

test('type I has the densities that Vasseur prints', () => {
  const densities = [9901, 10103, 12323].map((r) =>
    lab.weakKeyDensity({ r, d: 71, weak: 'I', weakness: 20 }),
  );
  const published = [-120.170446669296, -120.69547486997696, -125.85859847524915];
  expect(densities).toEqual(published.map((value) => expect.closeTo(value, 8)));
});

test.each(['II', 'III'] as const)('the density of type %s is its share of random keys', (weak) => {
  const [r, d, weakness, trials] = [211, 9, 4, 1500];
  const keys = range(trials).map((trial) => lab.randomKey({ r, d, trial }));
  const found = keys.filter((key) => STRENGTH[weak](r, key).includes(weakness)).length;
  const expected = trials * 2 ** lab.weakKeyDensity({ r, d, weak, weakness });
  expect(expected).toBeGreaterThan(30);
  expect(Math.abs(found - expected)).toBeLessThan(4 * Math.sqrt(expected));
});

describe('the filter', () => {
  test.each([3, 4])('at %i leaves only keys whose multiplicities are below it', (filter) => {
    const keys = range(10).map((trial) => lab.randomKey({ r: 587, d: 15, filter, trial }));
    expect(Math.max(...keys.map((key) => highest(587, key)))).toBe(filter - 1);
  });

  test('draws every key that passes equally often', () => {
    const [r, d, filter] = [13, 3, 2];
    const blocks = subsets(r, d);
    // Keys are counted up to a rotation of each block.
    const shape = (block: number[]) =>
      block
        .map((p) =>
          rotate(r, block, r - p)
            .sort((a, b) => a - b)
            .join(),
        )
        .sort()[0];
    const shapes = [...new Map(blocks.map((block) => [shape(block), block])).values()];
    const passing = shapes.flatMap((h0) => shapes.filter((h1) => highest(r, { h0, h1 }) < filter));
    const counts = new Map();
    for (let trial = 0; trial < 200 * passing.length; trial++) {
      const { h0, h1 } = lab.randomKey({ r, d, filter, trial });
      const name = `${shape(h0)} ${shape(h1)}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    expectEven(counts, passing.length);
  });

  test.each([
    [{ r: 587, d: 15, filter: 2 }, /too few keys/],
    [{ r: 12323, d: 71, filter: 3 }, /too few keys/],
    [{ r: 587, d: 15, filter: 1 }, /filter must/],
    [{ r: 587, d: 15, filter: 4, run: 3 }, /run and filter exclude/],
    [{ r: 587, d: 15, weakness: 4 }, /weak must/],
  ])('refuses %j', (options, message) => {
    expect(() => lab.randomKey(options)).toThrow(refusal('INVALID_PARAMETER', message));
  });
});

test('an error that is all of a word of 2N is the sum of two near-codewords, from any blocks', () => {
  const [r, d] = [211, 5];
  const key = lab.randomKey({ r, d });
  const words = [key.h0, key.h1].flatMap((h, b) =>
    range(r).map((by) => rotate(r, h, by).map((p) => b * r + p)),
  );
  const blocks = range(40).map((trial) => {
    const error = lab.randomError({ r, t: 2 * d, ...key, near: '2n', overlap: 2 * d, trial });
    const terms = words.filter((word) => shared(word, error) === d);
    expect(terms.flat().sort((a, b) => a - b)).toEqual(error);
    return terms.filter(([p]) => p >= r).length;
  });
  expect(new Set(blocks)).toEqual(new Set([0, 1, 2]));
});
