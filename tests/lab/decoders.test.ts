import { describe, expect, test } from 'vitest';
import { DECODERS, loadLab } from '../../bindings/lab/index.ts';
import { atLeast, counters, decodeBgf, decodeBikeFlip, syndromeOf } from '../model/decoder.ts';
import * as model from '../model/other-decoders.ts';
import { PARAMS } from '../model/params.ts';
import { decode, fromPositions, toPositions, weight } from '../model/ring.ts';
import { binomialThreshold, exactThreshold, gallagerThresholds } from '../model/thresholds.ts';
import { effort } from '../support/effort.ts';
import { instance, LEVEL_1, lab, traceOf } from './support.ts';

/** A code so loaded that decoders often fail. No level has its d. */
const SMALL = { r: 587, d: 15, t: 25 };

/** For each decoder: its settings for the lab, and the model's run with the same. */
function contestants({ r, d, t }, { threshold, gap, oneRound }) {
  const blackGray = (iterations: number, gray) => (code, s) =>
    model.decodeBlackGray(code, s, { threshold, gap, iterations, gray });
  const bitFlipping = (rule, iterations: number) => (code, s) =>
    model.decodeBitFlipping(code, s, { threshold: rule, iterations });
  const thresholds = gallagerThresholds(r, d, t, 5);
  const fixed = Math.ceil(0.66 * d);
  return [
    [{ decoder: 'bit-flipping', iterations: 12 }, bitFlipping((highest) => highest, 12)],
    [{ decoder: 'bit-flipping', gap: 2, iterations: 9 }, bitFlipping((highest) => highest - 2, 9)],
    [{ decoder: 'bit-flipping', thresholds: fixed, iterations: 6 }, bitFlipping(() => fixed, 6)],
    [{ decoder: 'bgf' }, (code, s) => decodeBgf(code, s, { threshold, grayGap: gap })],
    [{ decoder: 'b' }, blackGray(4, () => false)],
    [{ decoder: 'bg' }, blackGray(3, () => true)],
    [{ decoder: 'bgb' }, blackGray(4, (i) => i === 0)],
    [
      { decoder: 'backflip' },
      (code, s) => model.decodeBackflip(code, s, { t, iterations: 12, alpha: 1.1, beta: 0.45 }),
    ],
    [
      { decoder: 'step-by-step', seed: 5 },
      (code, s) => model.decodeStepByStep(code, s, { t, seed: 5 }),
    ],
    [
      { decoder: 'one-round', seed: 6 },
      (code, s) => model.decodeOneRound(code, s, { t, seed: 6, ...oneRound }),
    ],
    [
      { decoder: 'bf-max', seed: 7 },
      (code, s) => model.decodeBfMax(code, s, { iterations: t, seed: 7 }),
    ],
    ...['parallel', 'sequential'].flatMap((order) => [
      [{ decoder: 'd1', order }, (code, s) => model.decodeD1(code, s, { thresholds, order })],
      [{ decoder: 'd2', order }, (code, s) => model.decodeD2(code, s, { thresholds, order })],
    ]),
  ];
}

/** Runs both on one instance, expects the same trace and estimate, and tells if that is right. */
function compare(code, trial: number, settings, runModel) {
  const { options, error } = instance(code, trial);
  const expected = runModel(options, decode(options.syndrome));
  const result = lab.decode({ ...options, t: code.t, ...settings });
  expect(traceOf(result.steps), `trial ${trial}`).toEqual(expected.trace);
  expect(result.error).toEqual(toPositions(expected.error));
  return result.error.join() === error.join();
}

describe.each([15, 14])('with derived thresholds, at d = %i', (d) => {
  const { r } = SMALL;
  const loadedWith = (t: number) => {
    const threshold = (S: number) => Math.max(exactThreshold(r, d, t, S), Math.ceil((d + 1) / 2));
    const oneRound = {
      threshold: (S) => binomialThreshold(r, d, t, S),
      gap: Math.ceil(d / 7),
      until: 0,
    };
    return contestants({ r, d, t }, { threshold, gap: 3, oneRound });
  };

  test.each(loadedWith(SMALL.t).map(([settings], index) => [settings, index]))(
    '%j agrees with the model, in success and in failure',
    (_, index) => {
      const outcomes = Array.from({ length: effort(20, 400) }, (_, trial) => {
        const t = 12 + (trial % 20);
        return compare({ r, d, t }, trial, ...loadedWith(t)[index]);
      });
      expect(new Set(outcomes)).toEqual(new Set([true, false]));
    },
  );
});

describe('with the thresholds of level 1, on a shorter block', () => {
  const code = { ...LEVEL_1, r: 9803 };
  const threshold = (S: number) => Math.ceil(13.53 + 0.0069721 * S);
  const rules = { ...PARAMS[1].bgf, gap: 3, oneRound: { threshold, gap: 10, until: 3000 } };

  test.each(contestants(code, rules))('%j agrees with the model', (settings, runModel) => {
    for (let trial = 0; trial < effort(1, 5); trial++) compare(code, trial, settings, runModel);
  });
});

test.each([15, 14, 16])(
  "iterations, gap and lines of the caller's own agree with the model at d = %i",
  (d) => {
    const sizes = { ...SMALL, d };
    const line = { slope: 0.021, intercept: 6.05 };
    const thresholds = { rule: 'line', ...line };
    const threshold = (S: number) => Math.max(Math.floor(line.slope * S + line.intercept), 8);
    for (let trial = 0; trial < 20; trial++) {
      const bgf = {
        decoder: 'bgf',
        thresholds: { ...thresholds, minimum: 8 },
        gap: 2,
        iterations: 8,
      };
      compare(sizes, trial, bgf, (code, s) =>
        decodeBgf(code, s, { threshold, grayGap: 2, iterations: 8 }),
      );
      compare(
        sizes,
        trial,
        { decoder: 'bike-flip', thresholds, gap: 1, iterations: 9 },
        (code, s) => decodeBikeFlip(code, s, { ...line, delta: 1, iterations: 9 }),
      );
    }
  },
);

test('a list gives each iteration its threshold, and the last serves for the rest', () => {
  const settings = { thresholds: [12, 11, 10], maskedThreshold: 13 };
  const { steps } = lab.decode({ ...instance(SMALL, 0).options, ...settings });
  expect(
    steps.map(({ iteration, kind, threshold }) => `${iteration} ${kind} ${threshold}`),
  ).toEqual([
    '1 mark 12',
    '1 black 13',
    '1 gray 13',
    '2 flip 11',
    '3 flip 10',
    '4 flip 10',
    '5 flip 10',
  ]);
});

test('a schedule of its own steps is the same decoder, and may be changed', () => {
  const { options } = instance(SMALL, 1);
  const { t } = SMALL;
  const bgb = lab.schedule({ ...SMALL, decoder: 'bgb' });
  expect(lab.decode({ ...options, t, decoder: JSON.parse(JSON.stringify(bgb)) })).toEqual(
    lab.decode({ ...options, t, decoder: 'bgb' }),
  );
  const b = bgb.filter(({ kind }) => kind !== 'gray');
  expect(lab.decode({ ...options, t, decoder: b })).toEqual(
    lab.decode({ ...options, t, decoder: 'b' }),
  );
});

test.each(DECODERS)("the schedule of '%s' finds what that decoder finds", (decoder) => {
  for (let trial = 0; trial < 8; trial++) {
    const options = { ...instance(SMALL, trial).options, t: SMALL.t };
    const schedule = lab.schedule({ ...SMALL, decoder });
    expect(lab.decode({ ...options, decoder: schedule }).error).toEqual(
      lab.decode({ ...options, decoder }).error,
    );
  }
});

test('the binomial threshold at level 1 and S = 4804 is 42', () => {
  const { options } = instance(LEVEL_1, 0);
  const syndrome = lab.randomPolynomial({ r: options.r, weight: 4804 });
  const decoder = [{ kind: 'flip', threshold: { rule: 'binomial' } }];
  expect(lab.decode({ ...options, syndrome, decoder }).steps[0].threshold).toBe(42);
});

describe.each(DECODERS)('%s', (decoder) => {
  const recovers = (code, trial: number) => {
    const { options, error } = instance(code, trial);
    return lab.decode({ ...options, decoder }).error.join() === error.join();
  };
  const rate = (code, trials: number) =>
    Array.from({ length: trials }, (_, trial) => recovers(code, trial)).filter(Boolean).length /
    trials;

  test('recovers at least 99% of honest errors at level 1', () => {
    expect(rate(LEVEL_1, effort(100, 5000))).toBeGreaterThanOrEqual(0.99);
  });

  test('recovers honest errors at levels 3 and 5', () => {
    expect([rate(PARAMS[3], effort(2, 50)), rate(PARAMS[5], effort(2, 50))]).toEqual([1, 1]);
  });

  test('corrects a toy code with nothing but its defaults', () => {
    // No two columns of this code share more than one check.
    const key = { r: 13, h0: [0, 1, 4], h1: [0, 2, 7] };
    for (let position = 0; position < 26; position++) {
      const syndrome = lab.syndrome({ ...key, error: [position] });
      expect(lab.decode({ ...key, syndrome, decoder }).error).toEqual([position]);
    }
    expect(rate({ r: 587, d: 15, t: 10 }, 50)).toBeGreaterThanOrEqual(0.9);
  });

  test("stops at weight u, and leaves the noise, on BIKE-3's noisy syndromes", () => {
    const code = { r: 11027, d: 67, t: 154 };
    for (let trial = 0; trial < effort(3, 30); trial++) {
      const { options, error } = instance(code, trial);
      const noise = lab.randomPolynomial({ r: code.r, weight: 77, trial });
      const syndrome = lab.add({ r: code.r, a: options.syndrome, b: noise });
      const result = lab.decode({ ...options, syndrome, decoder, t: 154, u: 77, iterations: 400 });
      expect(result).toMatchObject({ error, residual: noise, decoded: true });
      expect(result.steps.at(-1).syndromeWeight).toBeGreaterThan(77);
    }
  });

  test('shows, step by step, what the model sees', async () => {
    const scalar = await loadLab({ backend: 'scalar' });
    for (const trial of [0, 1, 2, 3]) {
      const options = { ...instance(SMALL, trial).options, decoder };
      const steps = [...lab.decodingSteps(options)];
      const whole = lab.decode(options);
      expect(steps).toMatchObject(whole.steps);
      expect(scalar.decode(options)).toEqual(whole);

      let estimate = 0n;
      const syndromeNow = () => decode(options.syndrome) ^ syndromeOf(options, estimate);
      for (const step of steps) {
        if (step.restart) estimate = 0n;
        expect([decode(step.syndrome), step.syndromeWeight]).toEqual([
          syndromeNow(),
          weight(syndromeNow()),
        ]);
        expect(step.counters.join()).toBe(counters(options, syndromeNow()).join());
        estimate ^= fromPositions(step.flipped);
        expect([step.error, step.flips]).toEqual([toPositions(estimate), step.flipped.length]);
        expect(decode(step.syndromeAfter)).toBe(syndromeNow());
      }
      expect(toPositions(estimate)).toEqual(whole.error);
    }
  });
});

test('black and gray are the bands of the marking step, and bound the masked ones', () => {
  const { options } = instance(LEVEL_1, 0);
  const [mark, black, gray] = lab.decodingSteps(options);
  const counts = counters(options, decode(options.syndrome));
  const reaching = atLeast(counts, mark.threshold);
  const bands = [reaching, atLeast(counts, mark.threshold - 3) ^ reaching].map(toPositions);
  for (const step of [mark, black, gray]) expect([step.black, step.gray]).toEqual(bands);
  expect(black.flipped).toEqual(bands[0].filter((p) => black.counters[p] >= 37));
  expect(gray.flipped).toEqual(bands[1].filter((p) => gray.counters[p] >= 37));
  expect([...lab.decodingSteps({ ...options, stride: 3 })].map((s) => s.iteration)).toEqual([
    1, 4, 5,
  ]);
});
