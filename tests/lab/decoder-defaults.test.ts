// Which thresholds a decoder takes when it is given none, and that they match the literature.
import { describe, expect, test } from 'vitest';
import { clopperPearson } from '../../bindings/lab/index.ts';
import { exactThreshold } from '../model/thresholds.ts';
import { FULL } from '../support/effort.ts';
import { ARPIN } from './decoder-support.ts';
import { instance, lab } from './support.ts';

test.each([
  { r: 587, d: 15, t: 18 },
  { r: 523, d: 14, t: 20 },
  { r: 13, d: 3, t: 1 },
  { r: 1009, d: 71, t: 5 },
])('the exact threshold is the formula at every weight, for %j', ({ r, d, t }) => {
  const key = lab.randomKey({ r, d });
  const decoder = [1, undefined].map((minimum) => [
    { kind: 'flip', threshold: { rule: 'exact', minimum } },
  ]);
  for (let weight = 0; weight <= r; weight++) {
    const options = { r, t, ...key, syndrome: lab.randomPolynomial({ r, weight }) };
    const expected = exactThreshold(r, d, t, weight);
    expect(
      decoder.map((steps) => lab.decode({ ...options, decoder: steps }).steps[0].threshold),
      `S = ${weight}`,
    ).toEqual([expected, Math.max(expected, Math.ceil((d + 1) / 2))]);
  }
});

test("BIKE-Flip's floor slides down to 7.5, and not to 7 or 8, at d = 14", () => {
  const key = lab.randomKey({ r: 587, d: 14 });
  const floors = (intercept: number) => {
    const decoder = [1, 2, 3, 4].map((iteration) => ({
      kind: 'flip',
      threshold: { rule: 'bike-flip', iteration, margin: 1, line: { slope: 0, intercept } },
    }));
    return lab
      .decode({ r: 587, ...key, syndrome: [0], decoder })
      .steps.map((step) => step.threshold);
  };
  // 7, 7.17, 7.33 and 7.5; then 6, 6.5, 7 and 7.5. Each is rounded up, and the margin added.
  expect(floors(7)).toEqual([8, 9, 9, 9]);
  expect(floors(6)).toEqual([7, 8, 8, 9]);
});

test('away from the levels, BIKE-Flip eases the exact threshold', () => {
  const code = { r: 587, d: 14, t: 20 };
  for (let trial = 0; trial < 10; trial++) {
    const { steps } = lab.decode({
      ...instance(code, trial).options,
      t: code.t,
      decoder: 'bike-flip',
      gap: 1,
    });
    const f = steps.map((step) => exactThreshold(code.r, code.d, code.t, step.syndromeWeight));
    const floor = (i: number) =>
      Math.ceil((Math.max(3 - i, 0) * f[0] + Math.min(i, 3) * 7.5) / 3) + 1;
    expect(steps.map((step) => step.threshold)).toEqual(
      f.map((value, i) => Math.max(value, floor(i))),
    );
  }
});

describe("a level's line", () => {
  const LINE = 'line 0.0069722·S + 13.53, at least 36; masked threshold 37; gap 3';
  const EXACT = 'exact threshold; masked threshold 37; gap 3';

  test.each([
    [{ r: 9803, t: 134 }, 134, LINE],
    [{ r: 9803, t: 134 }, undefined, LINE],
    [{ r: 12323, t: 60 }, undefined, LINE],
    [{ r: 12323, t: 60 }, 60, EXACT],
    [{ r: 7901, t: 100 }, 100, EXACT],
    [{ r: 7901, t: 100 }, undefined, EXACT],
  ])('with d = 71, %j and t given as %s, gives "%s"', (sizes, t, rule) => {
    const { options, error } = instance({ ...sizes, d: 71 }, 0);
    expect(lab.decode({ ...options, t })).toMatchObject({ rule, error });
  });

  test.each(['b', 'bg', 'bgb', 'bgf', 'bike-flip', 'one-round'])(
    "is not %s's at d = 71 and t = 100, which decodes as its neighbours do",
    async (decoder) => {
      for (const d of [69, 71, 73]) {
        const { points } = await lab.failureRates({
          r: 7901,
          d,
          t: 100,
          decoder,
          trials: 100,
          jobs: 0,
        });
        expect(points[0].failures, `d = ${d}`).toBe(0);
      }
    },
  );
});

test.each([
  [{}, 'exact threshold; masked threshold 9; gap 3'],
  [{ thresholds: { rule: 'binomial' }, gap: 1 }, 'binomial threshold; masked threshold 9; gap 1'],
  [{ decoder: 'b', thresholds: [12, 12, 10] }, 'threshold 12 then 10; masked threshold 9'],
  [{ decoder: 'bike-flip' }, 'exact threshold, eased with margin 0'],
  [{ decoder: 'bit-flipping', gap: 2 }, 'the highest counter less 2'],
  [{ decoder: 'one-round' }, 'binomial threshold then 8; gap 3'],
])('a result names the rule of %j', (settings, rule) => {
  expect(lab.decode({ ...instance({ r: 587, d: 15, t: 18 }, 0).options, ...settings }).rule).toBe(
    rule,
  );
});

// Their counts are those of github.com/HastD/BIKE-error-floor at c480ef5. The last is that of Hast's
// rust_bike_decoder, whose settings are our defaults.
const COUNTS = [
  { ...ARPIN, r: 467, theirs: [850, 1e4], trials: 3000 },
  { ...ARPIN, r: 587, near: 'near-codeword', overlap: 7, theirs: [6445, 1e5], trials: 10_000 },
  { ...ARPIN, r: 523, theirs: [946, 1e6], trials: FULL ? 1e6 : 20_000 },
  ...(FULL ? [{ ...ARPIN, r: 557, theirs: [177, 1e7], trials: 3e6 }] : []),
  { r: 587, d: 15, t: 18, iterations: 7, theirs: [110, 4e7], trials: FULL ? 4e7 : 2e6 },
];

test.each(COUNTS)(
  'at r = $r, failures agree with the published $theirs',
  async ({ theirs: [failures, trials], ...options }) => {
    const [ours] = (await lab.failureRates({ ...options, jobs: 0 })).points;
    const [low, high] = clopperPearson(ours.failures, ours.trials, 0.99);
    const [theirLow, theirHigh] = clopperPearson(failures, trials, 0.99);
    expect(low).toBeLessThan(theirHigh);
    expect(high).toBeGreaterThan(theirLow);
  },
  600_000,
);
