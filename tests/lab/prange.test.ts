import { expect, test } from 'vitest';
import { choose } from '../model/thresholds.ts';
import { lab, refusal } from './support.ts';

function puzzle(r: number, t: number, seed: number) {
  const publicKey = lab.randomPolynomial({ r, seed: 1000 + seed });
  const error = lab.randomError({ r, t, seed });
  const syndromeOf = (positions: number[]) =>
    lab.syndrome({ r, h0: [0], h1: publicKey, error: positions });
  return { error, syndromeOf, options: { r, t, seed, publicKey, syndrome: syndromeOf(error) } };
}

test('each try solves for its columns, and the last finds the error as often as chance says', () => {
  const [r, t, puzzles] = [59, 3, 100];
  let solved = 0;
  for (let seed = 0; seed < puzzles; seed++) {
    const { error, syndromeOf, options } = puzzle(r, t, seed);
    const steps = [...lab.prangeSteps(options)];
    for (const { chosen, solution, found } of steps) {
      expect(new Set(chosen).size).toBe(r);
      expect(found).toBe(solution !== undefined && error.every((p) => chosen.includes(p)));
      if (!solution) continue;
      solved++;
      expect(solution.filter((p) => !chosen.includes(p))).toEqual([]);
      expect(syndromeOf(solution)).toEqual(options.syndrome);
    }
    expect(steps.at(-1).solution).toEqual(error);
  }
  // The mean of 100 geometric counts has a deviation of about a tenth.
  expect(Math.abs(solved / puzzles / 2 ** lab.prangeCost({ r, t }).log2Tries - 1)).toBeLessThan(
    0.35,
  );
});

test('a hopeless search ends after its tries', () => {
  const { options } = puzzle(59, 6, 0);
  expect([...lab.prangeSteps({ ...options, t: 1, tries: 30 })].map(({ found }) => found)).toEqual(
    Array(30).fill(false),
  );
});

test.each([
  [11, 2],
  [12323, 134],
  [40973, 264],
  [100, 100],
  [100, 0],
])('the cost at r = %i and t = %i is the ratio of binomials', (r, t) => {
  const ratio = Number((choose(2 * r, t) << 64n) / choose(r, t));
  expect(lab.prangeCost({ r, t }).log2Tries).toBeCloseTo(Math.log2(ratio) - 64, 8);
});

test('sizes past the limits are refused at once', () => {
  const big = { r: 12323, t: 134, publicKey: [0], syndrome: [0] };
  expect(() => lab.prangeSteps(big)).toThrow(refusal('INVALID_PARAMETER', /3 to 1021/));
  expect(() => lab.prangeCost({ r: 11, t: 12 })).toThrow(refusal('INVALID_PARAMETER', /t must/));
});
