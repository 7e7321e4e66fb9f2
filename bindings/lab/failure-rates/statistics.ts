/** Confidence intervals: for a count of failures, and for the mean of the runs of splitting. */
import jStat from 'jstat';
import { checkInteger, checkNumber } from '../../runtime/options.ts';

/** Past this, jStat's quantiles keep fewer than three digits. */
export const MAX_TRIALS = 1e12;
/** The largest r that an extrapolation may name. */
export const MAX_EXTRAPOLATED_R = 10_000_000;

export interface StatisticsOptions {
  /** Of the intervals. 0.95 by default. */
  confidence?: number | undefined;
  /** Extrapolations aim at a rate of 2^-targetBits. 128 by default. */
  targetBits?: number | undefined;
  /** An r at which each extrapolation also gives its rate. */
  at?: number | undefined;
}

export interface Statistics {
  confidence: number;
  targetBits: number;
  at?: number;
}

export const STATISTICS_OPTIONS = ['confidence', 'targetBits', 'at'] as const;

/** Takes what the options leave out from `defaults`, such as a stored result. */
export function readStatistics(
  options: StatisticsOptions,
  defaults: StatisticsOptions = {},
): Statistics {
  const { confidence = defaults.confidence ?? 0.95, at = defaults.at } = options;
  const { targetBits = defaults.targetBits ?? 128 } = options;
  return {
    confidence: checkNumber('confidence', confidence, 0.5, 0.999999),
    targetBits: checkInteger('targetBits', targetBits, 1, 1024),
    ...(at !== undefined && { at: checkInteger('at', at, 1, MAX_EXTRAPOLATED_R) }),
  };
}

/** The exact two-sided interval for a rate. With no failure it is an upper bound. */
export function clopperPearson(
  failures: number,
  trials: number,
  confidence?: number,
): [low: number, high: number] {
  checkInteger('failures', failures, 0, checkInteger('trials', trials, 0, MAX_TRIALS));
  const tail = (1 - readStatistics({ confidence }).confidence) / 2;
  const successes = trials - failures;
  return [
    failures === 0 ? 0 : jStat.beta.inv(tail, failures, successes + 1),
    successes === 0 ? 1 : jStat.beta.inv(1 - tail, failures + 1, successes),
  ];
}

/**
 * A few runs usually lack the rare high one, and then their mean and their spread are both too
 * small. So the interval reaches this much further up than down. With 1, a 95% interval held the
 * counted rate as seldom as 86% of the time (d = 15, r = 587); with 2, at least 97%.
 */
const UPWARD = 2;

/** What one run of splitting gave. Its estimate is 0 if it found no failure. */
export interface RunEstimate {
  estimate: number;
  decodings: number;
}

export function checkRun(run: RunEstimate): void {
  checkNumber("a run's estimate", run?.estimate, 0, 1);
  checkInteger("a run's decodings", run.decodings, 1, Number.MAX_SAFE_INTEGER);
}

/**
 * The mean of independent, unbiased estimates.
 *
 * Their spread is lopsided: a few runs can hold most of the sum. So the interval is Student's for
 * the logarithm of the mean, and its degrees of freedom come from the effective number of runs,
 * which is all of them when they agree and 1 when one outweighs the rest. By Markov's inequality
 * the mean exceeds the rate by a factor of 1/a with a chance of at most a. That gives the lower
 * bound, and limits how far down the interval need go.
 */
export function meanOfRuns(runs: readonly RunEstimate[], confidence: number) {
  const [count, tail] = [runs.length, (1 - confidence) / 2];
  const rate = runs.reduce((sum, { estimate }) => sum + estimate, 0) / (count || 1);
  const squares = runs.reduce((sum, { estimate }) => sum + (estimate / (rate || 1)) ** 2, 0);
  const effectiveRuns = count ** 2 / (squares || Number.POSITIVE_INFINITY);
  // Runs can agree exactly, as when every member fails. No more is known then than a count shows.
  const least = 2 / runs.reduce((sum, { decodings }) => sum + decodings, 0);
  const relativeError = Math.sqrt(Math.max((squares / count - 1) / (count - 1), least ** 2));
  const known = rate > 0 && count > 1;
  /** How far the interval reaches down, in natural logarithms. */
  const reach = known
    ? relativeError * jStat.studentt.inv(1 - tail, Math.max(effectiveRuns - 1, 1))
    : Number.POSITIVE_INFINITY;
  const interval: [low: number, high: number] = [
    rate * Math.max(Math.exp(-reach), tail),
    known ? Math.min(rate * Math.exp(UPWARD * reach), 1) : 1,
  ];
  return { rate, interval, lowerBound: 2 * tail * rate, effectiveRuns };
}
