import { expect, test } from 'vitest';
import { clopperPearson, extrapolate, PAPER_LINES } from '../../bindings/lab/index.ts';
import { refusal } from './support.ts';

// From SciPy's beta.ppf.
test.each([
  [1, 10, 0.0025285785444617848, 0.4450161170281954],
  [5771, 1e5, 0.056272517253706765, 0.05917320215844832],
  [6, 1e5, 2.2019250599198362e-5, 0.0001305901306201627],
  [1, 1e9, 2.531780798396938e-11, 5.571643429123389e-9],
  [10, 7.296e9, 6.572627052513982e-10, 2.520608008695638e-9],
  [2e6, 4e8, 0.004993090158418131, 0.005006917006709471],
])('the interval for %i failures in %i trials', (failures, trials, ...expected) => {
  for (const [i, end] of clopperPearson(failures, trials).entries()) {
    expect(end / expected[i]).toBeCloseTo(1, 4);
  }
});

test.each([100, 1e6, 1e12])('no failure in %i trials bounds the rate by the closed form', (n) => {
  const [low, high] = clopperPearson(0, n, 0.99);
  expect(low).toBe(0);
  expect(high / -Math.expm1(Math.log(0.005) / n)).toBeCloseTo(1, 2);
  expect(clopperPearson(n, n)[1]).toBe(1);
});

/** A point whose rate is 10^-exponent. */
const at = (r: number, exponent: number) => ({ r, trials: 1e12, failures: 10 ** (12 - exponent) });

test('each method fits its own points, and rounds up to a prime that suits BIKE', () => {
  // The last four lie about a line of slope -0.014, from which the first is far off.
  const points = [at(10100, 6), at(9000, 0), at(9800, 2), at(9900, 3), at(10000, 5)];
  const tooFew = { r: 10200, trials: 1e12, failures: 4 };
  const [best, two] = extrapolate([...points, tooFew], { targetBits: 64 });

  // Mean squared residuals by hand: 0.05 from 9800 on, and 0.056 from 9900 on.
  expect(best).toMatchObject({ method: 'best-linear-fit', fitted: [9800, 9900, 10000, 10100] });
  expect([best.slope, best.intercept]).toEqual([expect.closeTo(-0.014, 9), expect.closeTo(135.3)]);
  expect(two).toMatchObject({ method: 'two-large-r', fitted: [10000, 10100] });
  // The lines reach 2^-64 at 11040.4 and 11426.6.
  const hasOrder = (r) => {
    let order = 1;
    for (let power = 2; power !== 1 && order < r; power = (2 * power) % r) order++;
    return order === r - 1;
  };
  const firstFrom = (r) => (hasOrder(r) ? r : firstFrom(r + 1));
  expect([best.r, two.r]).toEqual([firstFrom(11041), firstFrom(11427)]);
});

test('it declines with too few failures, or a line that does not fall', () => {
  expect(extrapolate([at(9800, 2), at(9900, 12)])).toEqual([]);
  expect(extrapolate([at(9800, 0), at(9900, 0), at(10000, 0)])).toEqual([]);
  expect(extrapolate([at(9800, 3), at(9900, 2)])).toEqual([]);
  expect(extrapolate([at(9800, 2), at(9900, 3)])).toMatchObject([{ method: 'two-large-r' }]);
  const twice = () => extrapolate([at(9800, 2), at(9800, 3)]);
  expect(twice).toThrow(refusal('INVALID_PARAMETER', /twice/));
});

// From the README of Valentin Vasseur's qcmdpc_decoder: log2 at r = 12323, with 99% intervals.
test.each([
  [[10181, 394, 14_576_092_619], [10253, 111, 34_283_154_045], -116.22, -128.13, -104.57],
  [[10037, 66_391, 3_747_161_784], [10253, 5, 1_445_221_866], -146.2, -164.21, -130.31],
])("the line through %j and %j has Vasseur's interval", (first, second, rate, low, high) => {
  const points = [first, second].map(([r, failures, trials]) => ({ r, failures, trials }));
  const [line] = extrapolate(points, { at: 12323, confidence: 0.99 });
  expect(line.at).toEqual({
    r: 12323,
    log2Rate: expect.closeTo(rate, 1),
    log2Interval: [expect.closeTo(low, 0), expect.closeTo(high, 0)],
  });
  // Each end of the interval reaches the target where that end of the rate's interval does.
  const [early, late] = line.rInterval.map(
    (r) => extrapolate(points, { at: r, confidence: 0.99 })[0].at.log2Interval,
  );
  for (const bits of [early[0], late[1]]) {
    expect(bits).toBeLessThanOrEqual(-128);
    expect(bits).toBeGreaterThan(-136);
  }
});

test('a fall that could be noise gets no line', () => {
  const counts = (...failures) =>
    failures.map((count, i) => ({ r: 9941 + 8 * i, trials: 30_000, failures: count }));
  expect(extrapolate(counts(45, 22))).toEqual([]);
  expect(extrapolate(counts(104, 101, 97, 92))).toEqual([]);
  expect(extrapolate(counts(450, 220))).toHaveLength(1);
});

test('runs of splitting give a line, unless a few of them hold all the weight', () => {
  const point = (r, ...shares) => {
    const runs = shares.map((share) => ({ estimate: share * 2 ** -(r / 100), decodings: 1e6 }));
    return { r, trials: runs.length, failures: runs.length, runs };
  };
  const even = [0.8, 0.9, 1, 1, 1.1, 1.2];
  const [line] = extrapolate([point(3000, ...even), point(4000, ...even)], { at: 5000 });
  // By hand: each mean is known to 5.8% and Student's t for 4.9 degrees is 2.59. Each interval
  // reaches that far down and twice as far up, and the line weighs the points -1 and 2.
  const down = (0.0577 * 2.59) / Math.LN2;
  const [centre, reach] = [-50 + down / 2, 1.5 * down * Math.sqrt(5)];
  expect(line.at.log2Interval).toEqual(
    [centre - reach, centre + reach].map((x) => expect.closeTo(x)),
  );
  expect(extrapolate([point(3000, ...even), point(4000, 0.1, 0.1, 0.1, 0.1, 0.1, 5)])).toEqual([]);
});

// Table 2 of the paper: the r for 2^-128 by each method. Lines of three digits come within 1%.
test("the paper's lines lead to the paper's block lengths", () => {
  const table = [
    [13901, 14221, 13229, 13451, 13037, 13397],
    [12739, 12619, 12347, 12107, 12107, 11987],
    [12491, 12491, 12227, 12413, 12269, 12197],
    [12539, 12491, 12277, 12197, 12149, 12107],
  ].flat();
  const lines = PAPER_LINES.flatMap(({ bestLinearFit, twoLargeR }) => [bestLinearFit, twoLargeR]);
  expect(lines).toHaveLength(table.length);
  for (const [i, { slope, intercept }] of lines.entries()) {
    const r = (-128 * Math.log10(2) - intercept) / slope;
    expect(Math.abs(r / table[i] - 1)).toBeLessThan(0.01);
  }
});
