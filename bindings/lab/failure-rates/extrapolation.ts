/**
 * The extrapolations of "QC-MDPC decoders with several shades of gray", with Vasseur's intervals.
 *
 * A least-squares line's height at any r is a weighted sum of the logarithms of the rates. Each
 * counted rate is taken to be Beta(failures + 1, successes + 1), and the sum's quantiles follow from
 * the first three cumulants of those logarithms, by Cornish and Fisher's expansion.
 */
import jStat from 'jstat';
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger, checkOptions, typeName } from '../../runtime/options.ts';
import type { Line } from '../decoding/thresholds.ts';
import { isBikePrime } from '../ring/primes.ts';
import {
  checkRun,
  MAX_EXTRAPOLATED_R,
  MAX_TRIALS,
  meanOfRuns,
  type RunEstimate,
  readStatistics,
  STATISTICS_OPTIONS,
  type Statistics,
  type StatisticsOptions,
} from './statistics.ts';

/** A point with fewer failures, or fewer effective runs of splitting, is too noisy for a line. */
const FEWEST_FAILURES = 5;
/** A line must fall with at least this confidence. At 95%, one flat curve in 40 would get a line. */
const CONFIDENCE_OF_FALL = 0.999;

export interface Count {
  r: number;
  trials: number;
  failures: number;
  /** A point of splitting has these, and its rate is their mean. */
  runs?: readonly RunEstimate[];
}

/**
 * log10 of the failure rate is taken to be slope r + intercept. Nothing proves that it is: the
 * intervals cover the points' sampling error, and not a curve that bends.
 */
export interface Extrapolation extends Line {
  method: 'best-linear-fit' | 'two-large-r';
  /** The r of the points that the line rests on. */
  fitted: number[];
  targetBits: number;
  /** The first prime that suits BIKE at which the line is down to 2^-targetBits. */
  r: number;
  /** The same for each end of the line's interval. */
  rInterval: [low: number, high: number];
  /** With the option `at`: the line's rate there. */
  at?: { r: number; log2Rate: number; log2Interval: [low: number, high: number] };
}

/** The natural logarithm of a point's rate: as measured, and the cumulants of its distribution. */
interface LogRate {
  r: number;
  measured: number;
  mean: number;
  variance: number;
  third: number;
}

const normalQuantile = (confidence: number) => jStat.normal.inv((1 + confidence) / 2, 0, 1);
const sumOf = <T>(items: T[], term: (item: T) => number) =>
  items.reduce((sum, item) => sum + term(item), 0);

/** Nothing, if the point is too noisy. */
function logRateOf({ r, trials, failures, runs }: Count, confidence: number): LogRate[] {
  if (runs) {
    const { rate, interval, effectiveRuns } = meanOfRuns(runs, confidence);
    if (effectiveRuns < FEWEST_FAILURES) return [];
    // The normal distribution that has the same interval.
    const [low, high] = [Math.log(interval[0]), Math.log(interval[1])];
    const variance = ((high - low) / 2 / normalQuantile(confidence)) ** 2;
    return [{ r, measured: Math.log(rate), mean: (low + high) / 2, variance, third: 0 }];
  }
  if (failures < FEWEST_FAILURES) return [];
  // The cumulants of log Beta(a, b) are the digamma function and its derivatives at a, less the
  // same at a + b. From 6 on, log(x - 1/2) and its derivatives are within 1% of those.
  const [a, n] = [failures + 0.5, trials + 1.5];
  const cumulants = { mean: Math.log(a / n), variance: 1 / a - 1 / n, third: n ** -2 - a ** -2 };
  return [{ r, measured: Math.log(failures / trials), ...cumulants }];
}

/** The interval for the sum of the points' logarithms, each times its weight. */
function intervalOf(points: LogRate[], weightOf: (point: LogRate) => number, confidence: number) {
  const mean = sumOf(points, (p) => weightOf(p) * p.mean);
  const variance = sumOf(points, (p) => weightOf(p) ** 2 * p.variance);
  const third = sumOf(points, (p) => weightOf(p) ** 3 * p.third);
  const z = normalQuantile(confidence);
  const centre = mean + ((z * z - 1) * third) / (6 * variance || 1);
  return [centre - z * Math.sqrt(variance), centre + z * Math.sqrt(variance)] as const;
}

/** The least-squares line. Its slope, and its height at any r, weigh each point as given here. */
function fit(points: LogRate[]) {
  const centre = sumOf(points, ({ r }) => r) / points.length;
  const spread = sumOf(points, ({ r }) => (r - centre) ** 2);
  const inSlope = ({ r }: LogRate) => (r - centre) / spread;
  const inHeight = (r: number) => (p: LogRate) => 1 / points.length + (r - centre) * inSlope(p);
  const height = (r: number) => sumOf(points, (p) => inHeight(r)(p) * p.measured);
  const residual = sumOf(points, (p) => (p.measured - height(p.r)) ** 2) / points.length;
  const slope = sumOf(points, (p) => inSlope(p) * p.measured);
  return { points, slope, residual, height, inSlope, inHeight };
}

/** The first prime that suits BIKE at which a falling function is at most the target. */
function reach(height: (r: number) => number, target: number): number {
  let [above, r] = [2, MAX_EXTRAPOLATED_R];
  while (r - above > 1) {
    const middle = Math.floor((above + r) / 2);
    if (height(middle) > target) above = middle;
    else r = middle;
  }
  while (!isBikePrime(r)) r++;
  return r;
}

function extend(
  method: Extrapolation['method'],
  { points, slope, height, inSlope, inHeight }: ReturnType<typeof fit>,
  { confidence, targetBits, at }: Statistics,
): Extrapolation[] {
  const target = -targetBits * Math.LN2;
  const band = (r: number) => intervalOf(points, inHeight(r), confidence);
  const [, flattest] = intervalOf(points, inSlope, Math.max(confidence, CONFIDENCE_OF_FALL));
  if (flattest >= 0 || band(MAX_EXTRAPOLATED_R)[1] > target) return [];
  const line: Extrapolation = {
    method,
    slope: slope / Math.LN10,
    intercept: height(0) / Math.LN10,
    fitted: points.map(({ r }) => r),
    targetBits,
    r: reach(height, target),
    rInterval: [reach((r) => band(r)[0], target), reach((r) => band(r)[1], target)],
  };
  if (at === undefined) return [line];
  const inBits = (log: number) => Math.min(log / Math.LN2, 0);
  const [low, high] = band(at);
  const log2Rate = inBits(height(at));
  return [{ ...line, at: { r: at, log2Rate, log2Interval: [inBits(low), inBits(high)] } }];
}

function checkList(name: string, list: unknown): void {
  if (Array.isArray(list)) return;
  throw new BikeError('INVALID_TYPE', `${name} must be an array, got ${typeName(list)}`);
}

function checkCounts(points: readonly Count[]): void {
  checkList('points', points);
  const seen = new Set<number>();
  for (const point of points) {
    const r = checkInteger('r', point?.r, 1, MAX_EXTRAPOLATED_R);
    const { trials, failures, runs = [] } = point;
    checkInteger('failures', failures, 0, checkInteger('trials', trials, 0, MAX_TRIALS));
    checkList('runs', runs);
    runs.forEach(checkRun);
    if (seen.has(r)) throw new BikeError('INVALID_PARAMETER', `r = ${r} is listed twice`);
    seen.add(r);
  }
}

/**
 * Extrapolates from the points that have at least 5 failures. "Two large r" needs two of them, and
 * "best linear fit" three. A method is left out if it has too few, or if its fall could be noise.
 */
export function extrapolate(
  points: readonly Count[],
  options: StatisticsOptions = {},
): Extrapolation[] {
  checkOptions('extrapolate', options, STATISTICS_OPTIONS);
  checkCounts(points);
  const statistics = readStatistics(options);
  const usable = points.flatMap((point) => logRateOf(point, statistics.confidence));
  usable.sort((a, b) => a.r - b.r);
  const tails = usable.slice(0, -2).map((_, start) => fit(usable.slice(start)));
  const [best] = tails.sort((a, b) => a.residual - b.residual);
  return [
    ...(best ? extend('best-linear-fit', best, statistics) : []),
    ...(usable.length >= 2 ? extend('two-large-r', fit(usable.slice(-2)), statistics) : []),
  ];
}
