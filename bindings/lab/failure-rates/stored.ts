/** Checks results that come back from a file, and that two of them are of one experiment. */
import { BikeError } from '../../runtime/errors.ts';
import { checkChoice, checkInteger, checkOptions, show, typeName } from '../../runtime/options.ts';
import { DECODERS } from '../decoding/catalogue.ts';
import { MAX_R } from '../ring/primes.ts';
import { describeDecoder } from './describe.ts';
import { type Shard, shareOf, sizeOf, type TrialRange } from './ranges.ts';
import { type FailureRates, FORMAT, type RunRecord } from './results.ts';
import { MAX_TRIALS, readStatistics } from './statistics.ts';

const MAX_SHARDS = 1_000_000;

export function refuse(message: string): never {
  throw new BikeError('INVALID_PARAMETER', message);
}

export function readShard(shard: Shard | undefined): Shard | undefined {
  if (shard === undefined) return undefined;
  checkOptions('shard', shard, ['index', 'count']);
  const count = checkInteger('the count of shards', shard.count, 1, MAX_SHARDS);
  return { index: checkInteger('the index of a shard', shard.index, 1, count), count };
}

function listOf<T>(name: string, value: T[]): T[] {
  return Array.isArray(value) ? value : refuse(`${name} must be a list, got ${typeName(value)}`);
}

function checkPoint(point: FailureRates['points'][number], shard: Shard | undefined): void {
  const [first, last] = shareOf(checkInteger('planned', point.planned, 1, MAX_TRIALS), shard);
  let end = first;
  for (const range of listOf('ranges', point.ranges)) {
    const [from, to] = listOf('a range', range) as TrialRange;
    end = checkInteger("a range's end", to, checkInteger("a range's start", from, end, last), last);
  }
  const trials = sizeOf(point.ranges);
  const counts = [point.failures, ...listOf('stepsNeeded', point.stepsNeeded)];
  const total = counts.reduce((sum, count) => sum + checkInteger('a count', count, 0, trials), 0);
  if (total !== trials || point.trials !== trials) refuse(`counts at r = ${point.r} do not add up`);
  for (const trial of listOf('firstFailures', point.firstFailures)) {
    checkInteger('a failing trial', trial, first, last - 1);
  }
  if (typeof point.schedule !== 'string') refuse(`the schedule at r = ${point.r} is missing`);
}

/** Returns `value` if it is a sound result of this release or an earlier one. */
export function readResult(name: string, value: unknown): FailureRates {
  const result = value as FailureRates;
  if (!Number.isInteger(result?.format) || typeName(result.experiment) !== 'Object') {
    refuse(`${name} is not the result of a failure-rate simulation`);
  }
  if (result.format !== FORMAT) {
    refuse(`${name} has format ${result.format}, and this release of bike-wasm reads ${FORMAT}`);
  }
  try {
    readStatistics(result);
    for (const field of ['steps', 'd', 't', 'seed'] as const) {
      checkInteger(field, result.experiment[field], 0, Number.MAX_SAFE_INTEGER);
    }
    const { decoder } = result.experiment;
    if (!Array.isArray(decoder)) checkChoice('decoder', decoder, DECODERS);
    const { run = 0, near = 'codeword', overlap = 0 } = result.experiment;
    checkInteger('run', run, 0, MAX_R);
    checkChoice('near', near, ['codeword', 'near-codeword']);
    checkInteger('overlap', overlap, 0, MAX_R);
    const shard = readShard(result.shard);
    let r = 0;
    for (const point of listOf('points', result.points)) {
      r = checkInteger('r', point?.r, r + 1, MAX_R);
      checkPoint(point, shard);
    }
    if (r === 0) refuse('it has no points');
  } catch (cause) {
    if (!(cause instanceof BikeError)) throw cause;
    throw new BikeError('INVALID_PARAMETER', `${name} is damaged: ${cause.message}`, { cause });
  }
  return result;
}

/** Refuses to go on unless trial n means the same in both records, at every r that they share. */
export function checkSameTrials(names: [string, string], a: RunRecord, b: RunRecord): void {
  const differ = (what: string, first: string, second: string) =>
    refuse(`${names[0]} has ${what} ${first}, but ${names[1]} has ${second}`);
  for (const field of ['d', 't', 'seed', 'run', 'near', 'overlap'] as const) {
    const [first, second] = [a.experiment[field] ?? 'none', b.experiment[field] ?? 'none'];
    if (first !== second) differ(field, show(first), show(second));
  }
  for (const { r, schedule } of a.points) {
    if ((b.points.find((point) => point.r === r)?.schedule ?? schedule) === schedule) continue;
    const [first, second] = [describeDecoder(a.experiment), describeDecoder(b.experiment)];
    differ('the decoder', first, first === second ? 'other thresholds' : second);
  }
}
