/** The result of a simulation. It is plain JSON, and is also the checkpoint and the part to merge. */
import type { DecoderOptions } from '../decoding/catalogue.ts';
import type { NearOptions } from '../instances/family.ts';
import type { KeyOptions } from '../instances/generators.ts';
import { type Shard, shareOf, sizeOf, type TrialRange, union } from './ranges.ts';
import {
  type Count,
  clopperPearson,
  type Extrapolation,
  extrapolate,
  type readStatistics,
} from './statistics.ts';

/** Goes up when a field changes its meaning, or a seed its trials. Old files must still open. */
export const FORMAT = 1;
/** How many failing trials a point names. */
export const FAILURES_NAMED = 8;

/** What decides the outcome of each trial, but for r. */
export interface Experiment
  extends Omit<DecoderOptions, 'u'>,
    NearOptions,
    Pick<KeyOptions, 'run'> {
  decoder: NonNullable<DecoderOptions['decoder']>;
  /** The most steps that the decoder takes. */
  steps: number;
  d: number;
  t: number;
  seed: number;
}

/** What some trials showed. */
export interface Outcome {
  failures: number;
  /** Entry i counts the successes that needed i steps. It ends with its last that is not zero. */
  stepsNeeded: number[];
  /** The lowest numbers of failing trials: each is a `trial` for `randomKey` and `randomError`. */
  firstFailures: number[];
  /** Which trials these were. */
  ranges: TrialRange[];
}

/** What is stored of one r. The rest of a point follows from it. */
export interface PointRecord extends Outcome {
  r: number;
  /** The trials of the whole run, in all its shards. */
  planned: number;
  /** A hash of the decoder's steps, so that counts of different decoders are never added. */
  schedule: string;
}

export interface FailureRatePoint extends PointRecord, Count {
  /** 0 until a trial has run. */
  rate: number;
  /** Clopper-Pearson. */
  interval: [low: number, high: number];
}

export interface RunRecord {
  experiment: Experiment;
  shard?: Shard | undefined;
  points: PointRecord[];
}

export interface FailureRates extends RunRecord {
  format: typeof FORMAT;
  /** Whether every trial of the run, or of its shard, is counted. */
  complete: boolean;
  confidence: number;
  targetBits: number;
  /** By rising r. */
  points: FailureRatePoint[];
  extrapolations: Extrapolation[];
}

/** Adds the outcome of other trials. The order in which outcomes are added makes no difference. */
export function addOutcome(point: PointRecord, more: Outcome): PointRecord {
  const length = Math.max(point.stepsNeeded.length, more.stepsNeeded.findLastIndex(Boolean) + 1);
  const failed = [...point.firstFailures, ...more.firstFailures].sort((a, b) => a - b);
  return {
    ...point,
    failures: point.failures + more.failures,
    stepsNeeded: Array.from(
      { length },
      (_, i) => (point.stepsNeeded[i] ?? 0) + (more.stepsNeeded[i] ?? 0),
    ),
    firstFailures: failed.slice(0, FAILURES_NAMED),
    ranges: union([...point.ranges, ...more.ranges]),
  };
}

/** Works out the statistics. The result shares no object with the record. */
export function summarize(
  { experiment, shard, points: records }: RunRecord,
  { confidence, targetBits }: ReturnType<typeof readStatistics>,
): FailureRates {
  const points = records.map((record): FailureRatePoint => {
    const { r, failures, stepsNeeded, firstFailures, planned, ranges, schedule } = record;
    const trials = sizeOf(ranges);
    const rate = failures / Math.max(trials, 1);
    const interval = clopperPearson(failures, trials, confidence);
    const counts = { r, trials, failures, rate, interval };
    return { ...counts, stepsNeeded, firstFailures, planned, ranges, schedule };
  });
  return structuredClone({
    format: FORMAT,
    experiment,
    ...(shard && { shard }),
    complete: points.every(({ trials, planned }) => trials === sizeOf([shareOf(planned, shard)])),
    confidence,
    targetBits,
    points,
    extrapolations: extrapolate(points, { targetBits }),
  });
}
