import { afterEach, describe, expect, test, vi } from 'vitest';
import { DECODERS, loadLab } from '../../bindings/lab/index.ts';
import { effort } from '../support/effort.ts';
import { lab, refusal } from './support.ts';

/** Quick trials, of which some fail. */
const SMALL = { r: 587, d: 15, t: 25, seed: 7 };

afterEach(() => vi.restoreAllMocks());

/** The same trials one by one, on the KEM's constant-time counters and products. */
function slowly(options) {
  const { r, d, t, seed, trials, u = 0, h0, h1, near, overlap, ...rest } = options;
  const { run, weak, weakness, filter, ...decoder } = rest;
  const outcome = { failures: 0, stepsNeeded: [], firstFailures: [] };
  for (let trial = 0; trial < trials; trial++) {
    const key = h0 ? { h0, h1 } : lab.randomKey({ r, d, run, weak, weakness, filter, seed, trial });
    const error = lab.randomError({ r, t, near, overlap, ...key, seed, trial });
    const noise = lab.positions({
      r,
      polynomial: lab.randomPolynomial({ r, weight: u, seed, trial }),
    });
    const syndrome = lab.add({ r, a: lab.syndrome({ r, ...key, error }), b: noise });
    const found = lab.decode({ r, t, ...key, syndrome, ...decoder, u, seed, trial });
    if (found.error.join() === error.join()) {
      outcome.stepsNeeded[found.steps.length] = (outcome.stepsNeeded[found.steps.length] ?? 0) + 1;
    } else if (outcome.failures++ < 8) outcome.firstFailures.push(trial);
  }
  return { ...outcome, stepsNeeded: Array.from(outcome.stepsNeeded, (count) => count ?? 0) };
}

describe('variable-time trials are those of the constant-time decoder', () => {
  async function expectSame(options, simulator = lab) {
    const { points } = await simulator.failureRates({ ...options, jobs: 0 });
    expect(points[0]).toMatchObject(slowly(options));
    return points[0];
  }

  test.each(DECODERS)('with %s', async (decoder) => {
    const trials = effort(40, 2000);
    const { failures } = await expectSame({ ...SMALL, decoder, trials });
    expect(failures).toBeLessThan(trials);
    await expectSame({ r: 9803, d: 71, t: 134, seed: 1, decoder, trials: effort(3, 200) });
  });

  test.each([
    { r: 3, d: 1, t: 1 },
    { r: 13, d: 3, t: 2 },
    { r: 13, d: 13, t: 13 },
    { r: 127, d: 8, t: 4 },
    { r: 257, d: 9, t: 8 },
    { r: 1021, d: 16, t: 22 },
    { r: 1031, d: 24, t: 18, gap: 255 },
    { r: 65521, d: 255, t: 150, trials: 2 },
    { ...SMALL, run: 6 },
    { ...SMALL, u: 9 },
    { ...SMALL, filter: 4 },
    { ...SMALL, weak: 'III', weakness: 7 },
    { ...SMALL, ...lab.randomKey({ r: 587, d: 15 }) },
    { ...SMALL, near: '2n', overlap: 8 },
    { ...SMALL, near: 'near-codeword', overlap: 5 },
    { ...SMALL, near: 'codeword', overlap: 8 },
    { ...SMALL, thresholds: [300, 11, 10], maskedThreshold: { rule: 'maximum', margin: 1 } },
  ])('at %j, on both binaries', async (options) => {
    for (const backend of ['simd128', 'scalar']) {
      await expectSame(
        { seed: 2, trials: effort(25, 500), ...options },
        await loadLab({ backend }),
      );
    }
  });
});

// Failures in 100,000 trials of Valentin Vasseur's qcmdpc_decoder, at d = 71 and t = 134.
test.each([
  ['bgf', 5, 5771, 429],
  ['bg', 3, 3604, 350],
  ['bgb', 4, 1933, 169],
  ['b', 4, 1349, 115],
])('%s fails as often as in an independent simulator', async (decoder, iterations, ...known) => {
  const trials = effort(6000, 100_000);
  const { points } = await lab.failureRates({ decoder, iterations, r: [9803, 9901], trials });
  for (const [i, { failures, rate }] of points.entries()) {
    const pooled = (failures + known[i]) / (trials + 100_000);
    const deviation = Math.sqrt(pooled * (1 - pooled) * (1 / trials + 1 / 100_000));
    expect(Math.abs(rate - known[i] / 100_000) / deviation).toBeLessThan(3.3);
  }
});

test('the result depends on the seed, and not on the number of workers', async () => {
  const options = { ...SMALL, r: [653, 587], trials: [700, 3000] };
  const workers = [];
  const onProgress = (progress) => workers.push(progress.workers);
  const alone = await lab.failureRates({ ...options, jobs: 0 });
  expect(alone.points.map(({ r, trials }) => `${r}: ${trials}`)).toEqual(['587: 3000', '653: 700']);
  for (const jobs of [1, 3]) {
    expect(await lab.failureRates({ ...options, jobs, onProgress })).toEqual(alone);
    expect(workers.at(-1)).toBe(jobs);
  }
  expect((await lab.failureRates({ ...options, seed: 8 })).points).not.toEqual(alone.points);
});

test('a host without workers runs the trials on the calling thread', async () => {
  const expected = await lab.failureRates({ ...SMALL, trials: 200 });
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  const onProgress = vi.fn();
  expect(await lab.failureRates({ ...SMALL, trials: 200, jobs: 2, onProgress })).toEqual(expected);
  expect(onProgress.mock.lastCall[0]).toMatchObject({ workers: 0, done: 200, secondsLeft: 0 });
});

test.each([0, 2])('with %i jobs, a cancelled run resumes to the same result', async (jobs) => {
  const controller = new AbortController();
  const reason = new Error('enough');
  let last;
  const endless = lab.failureRates({
    ...SMALL,
    trials: 1e12,
    jobs,
    signal: controller.signal,
    onProgress(progress) {
      last = progress;
      if (progress.done > 0) controller.abort(reason);
    },
  });
  await expect(endless).rejects.toBe(reason);
  expect(last).toMatchObject({ total: 1e12, result: { complete: false } });
  expect(last.secondsLeft).toBeCloseTo((1e12 - last.done) / last.trialsPerSecond);

  const options = { ...SMALL, r: [587, 653], trials: last.result.points[0].ranges.at(-1)[1] + 50 };
  const resume = JSON.parse(JSON.stringify(last.result));
  const onProgress = vi.fn();
  const resumed = await lab.failureRates({ ...options, resume, onProgress });
  expect(onProgress.mock.calls[0][0].done).toBe(last.done);
  expect(resumed).toEqual(await lab.failureRates(options));
});

test('an aborted signal, or a callback that throws, ends the run with that reason', async () => {
  const endless = { ...SMALL, trials: 1e12 };
  await expect(lab.failureRates({ ...endless, signal: AbortSignal.abort('no') })).rejects.toBe(
    'no',
  );
  const onProgress = ({ done }) => expect(done, 'thrown by the callback').toBe(0);
  await expect(lab.failureRates({ ...endless, onProgress })).rejects.toThrow(/by the callback/);
});

test('failing trials can be replayed by their numbers, also past 2^32', async () => {
  const { r, d, t } = SMALL;
  const [seed, shard] = [2 ** 53 - 1, { index: 1_000_000, count: 1_000_000 }];
  const { points } = await lab.failureRates({ ...SMALL, seed, trials: 5e9, shard });
  expect(points[0].firstFailures.filter((trial) => trial > 2 ** 32)).toHaveLength(8);
  for (const trial of points[0].firstFailures) {
    const key = lab.randomKey({ r, d, seed, trial });
    const error = lab.randomError({ r, t, seed, trial });
    const syndrome = lab.syndrome({ r, ...key, error });
    expect(lab.decode({ r, t, ...key, syndrome }).error).not.toEqual(error);
  }
});

test.each([
  [{ r: 9800 }, /r must be a prime/],
  [{ r: [] }, /number of values of r/],
  [{ r: [587, 587] }, /587 is listed twice/],
  [{ trials: undefined }, /trials must be an integer from 1/],
  [{ trials: 1e13 }, /trials must be/],
  [{ trials: [1, 2] }, /one for each r/],
  [{ d: 256 }, /d, the weight/],
  [{ t: 588 }, /t must be/],
  [{ run: 16 }, /run must be/],
  [{ near: 'codeword' }, /overlap must be/],
  [{ seed: -1 }, /seed must be/],
  [{ jobs: 1.5 }, /jobs must be/],
  [{ shard: { index: 0, count: 4 } }, /index of a shard must be an integer from 1 to 4/],
  [{ confidence: 95 }, /confidence must be/],
  [{ signal: true }, /signal/],
  [{ trails: 5 }, /got 'trails'/],
  [{ resume: {} }, /not the result of/],
])('%j is refused', async (options, message) => {
  const run = lab.failureRates({ ...SMALL, trials: 10, ...options });
  await expect(run).rejects.toThrow(refusal('INVALID_PARAMETER', message));
});
