/** Confidence intervals, and the extrapolations of "QC-MDPC decoders with several shades of gray". */
import jStat from 'jstat';
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger, checkNumber, checkOptions, typeName } from '../../runtime/options.ts';
import type { Line } from '../decoding/thresholds.ts';
import { isBikePrime } from '../ring/primes.ts';

/** Past this, jStat's quantiles keep fewer than three digits. */
export const MAX_TRIALS = 1e12;
/** A point with fewer is too noisy to fit a line to. */
const FEWEST_FAILURES = 10;
const LARGEST_PRIME_SOUGHT = 10_000_000;

export interface Count {
  r: number;
  trials: number;
  failures: number;
}

/** log10 of the failure rate is taken to be slope r + intercept. Nothing proves that it is. */
export interface Extrapolation extends Line {
  method: 'best-linear-fit' | 'two-large-r';
  /** The r of the points that the line rests on. */
  fitted: number[];
  targetBits: number;
  /** The first prime that suits BIKE at which the line is down to 2^-targetBits. */
  r: number;
}

export interface StatisticsOptions {
  /** Of the intervals. 0.95 by default. */
  confidence?: number | undefined;
  /** Extrapolations aim at a rate of 2^-targetBits. 128 by default. */
  targetBits?: number | undefined;
}

export const STATISTICS_OPTIONS = ['confidence', 'targetBits'] as const;

export function readStatistics({ confidence = 0.95, targetBits = 128 }: StatisticsOptions) {
  return {
    confidence: checkNumber('confidence', confidence, 0.5, 0.999999),
    targetBits: checkInteger('targetBits', targetBits, 1, 1024),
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

/** The least-squares line. r is measured from the first point, to keep the system well scaled. */
function fit(points: Count[]) {
  const fitted = points.map(({ r }) => r);
  const origin = Math.min(...fitted);
  const { coef, SSR } = jStat.models.ols(
    points.map(({ failures, trials }) => Math.log10(failures / trials)),
    fitted.map((r) => [1, r - origin]),
  );
  const [height, slope] = coef;
  return { slope, intercept: height - slope * origin, fitted, residual: SSR / points.length };
}

function reach(
  method: Extrapolation['method'],
  { slope, intercept, fitted }: ReturnType<typeof fit>,
  targetBits: number,
): Extrapolation[] {
  let r = Math.max(3, Math.ceil((-targetBits * Math.log10(2) - intercept) / slope));
  if (!(slope < 0 && r <= LARGEST_PRIME_SOUGHT)) return [];
  while (!isBikePrime(r)) r++;
  return [{ method, slope, intercept, fitted, targetBits, r }];
}

function checkCounts(points: readonly Count[]): void {
  if (!Array.isArray(points)) {
    throw new BikeError('INVALID_TYPE', `points must be an array, got ${typeName(points)}`);
  }
  const seen = new Set<number>();
  for (const point of points) {
    const r = checkInteger('r', point?.r, 1, LARGEST_PRIME_SOUGHT);
    checkInteger(
      'failures',
      point.failures,
      0,
      checkInteger('trials', point.trials, 0, MAX_TRIALS),
    );
    if (seen.has(r)) throw new BikeError('INVALID_PARAMETER', `r = ${r} is listed twice`);
    seen.add(r);
  }
}

/**
 * Extrapolates from the points that have at least 10 failures. "Two large r" needs two of them, and
 * "best linear fit" three. A method is left out if it has too few, or if its line does not fall.
 */
export function extrapolate(
  points: readonly Count[],
  options: Pick<StatisticsOptions, 'targetBits'> = {},
): Extrapolation[] {
  checkOptions('extrapolate', options, ['targetBits']);
  checkCounts(points);
  const { targetBits } = readStatistics(options);
  const usable = points.filter(({ failures }) => failures >= FEWEST_FAILURES);
  usable.sort((a, b) => a.r - b.r);
  const tails = usable.slice(0, -2).map((_, start) => fit(usable.slice(start)));
  const [best] = tails.sort((a, b) => a.residual - b.residual);
  return [
    ...(best ? reach('best-linear-fit', best, targetBits) : []),
    ...(usable.length >= 2 ? reach('two-large-r', fit(usable.slice(-2)), targetBits) : []),
  ];
}
