/** The result of a simulation. It is plain JSON, and is also the checkpoint and the part to merge. */
import { klona } from 'klona/json';
import type { DecoderOptions } from '../decoding/catalogue.ts';
import type { ScheduleStep } from '../decoding/schedule.ts';
import type { FamilyOptions } from '../instances/family.ts';
import { type Extrapolation, extrapolate } from './extrapolation.ts';
import type { Instance } from './instances.ts';
import { type Shard, shareOf, sizeOf, type TrialRange, union } from './ranges.ts';
import { clopperPearson, meanOfRuns, type RunEstimate, type Statistics } from './statistics.ts';

/** Goes up when a field changes its meaning, or a seed its trials. Old files must still open. */
export const FORMAT = 2;
export const METHODS = ['direct', 'splitting'] as const;

/** What decides the outcome of each trial, but for r. */
export interface Experiment extends DecoderOptions, FamilyOptions {
  method: (typeof METHODS)[number];
  decoder: NonNullable<DecoderOptions['decoder']>;
  /** The decoder's thresholds, in words. */
  rule: string;
  /** The most steps that the decoder takes. */
  steps: number;
  d: number;
  t: number;
  seed: number;
  /** Those of a sweep, in place of `overlap`. Each has a point. */
  overlaps?: number[];
  /** A fixed key. */
  h0?: number[];
  h1?: number[];
  /** The effort of each run of splitting. */
  population?: number;
  moves?: number;
}

export interface SplittingRun extends RunEstimate {
  run: number;
}

/** The run that chose the levels for the others. It is no part of the estimate. */
export interface Pilot {
  levels: number[];
  decodings: number;
}

/** What some trials showed. In splitting a trial is a run, and it fails if it finds a failure. */
export interface Outcome {
  failures: number;
  /** Entry i counts the successes that needed i steps. It ends with its last that is not zero. */
  stepsNeeded: number[];
  /** The lowest numbers of failing trials. `lab.failingInstances` shows them. */
  firstFailures: number[];
  /** Which trials these were. */
  ranges: TrialRange[];
  /** In splitting: each run, and a failing instance of each that `firstFailures` lists. */
  runs?: SplittingRun[];
  instances?: (Instance & { run: number })[];
}

/** What is stored of one point. The rest of it follows from that. */
export interface PointRecord extends Outcome {
  r: number;
  /** With `near`, the positions that each error shares with the word. */
  overlap?: number;
  /** With weak keys, log2 of their share of all keys. */
  log2Density?: number;
  /** The trials of the whole run, in all its shards. */
  planned: number;
  /** A hash of the decoder's steps, so that counts of different decoders are never added. */
  schedule: string;
  /** Those steps, which can be passed as `decoder`. Format 1 did not record them. */
  steps?: ScheduleStep[];
  pilot?: Pilot;
}

export interface FailureRatePoint extends PointRecord {
  trials: number;
  /** 0 until a trial has run. */
  rate: number;
  /** Clopper-Pearson's for counts. For splitting it is approximate, from the spread of the runs. */
  interval: [low: number, high: number];
  /** In splitting: a bound that holds with the result's confidence, whatever the runs missed. */
  lowerBound?: number;
  /** What the point cost, with its pilot. */
  decodings: number;
  /** For counts: the failures that there would have been, had the decoder stopped early. */
  afterIteration?: { iteration: number; failures: number; rate: number }[];
}

export interface RunRecord {
  experiment: Experiment;
  shard?: Shard | undefined;
  /** The most failures that a point names. */
  keepFailures: number;
  points: PointRecord[];
}

export interface FailureRates extends RunRecord, Statistics {
  format: typeof FORMAT;
  /** Whether every trial of the run, or of its shard, is counted. */
  complete: boolean;
  /** By rising r, or overlap. */
  points: FailureRatePoint[];
  extrapolations: Extrapolation[];
}

/** Such as "r = 587, overlap 6". No two points of a result have the same name. */
export const nameOf = ({ r, overlap }: Pick<PointRecord, 'r' | 'overlap'>) =>
  `r = ${r}${overlap === undefined ? '' : `, overlap ${overlap}`}`;

/** Whether each step is the last of its iteration. A step without a label is one of its own. */
export const iterationEnds = (steps: readonly ScheduleStep[]) =>
  steps.map(({ iteration }, i) => iteration === undefined || iteration !== steps[i + 1]?.iteration);

function joinRuns<T extends { run: number }>(first: T[] = [], second: T[] = []): T[] {
  return [...first, ...second].sort((a, b) => a.run - b.run);
}

/** Adds the outcome of other trials. The order in which outcomes are added makes no difference. */
export function addOutcome(point: PointRecord, more: Outcome, keepFailures: number): PointRecord {
  const length = Math.max(point.stepsNeeded.length, more.stepsNeeded.findLastIndex(Boolean) + 1);
  const failed = [...point.firstFailures, ...more.firstFailures].sort((a, b) => a - b);
  return {
    ...point,
    failures: point.failures + more.failures,
    stepsNeeded: Array.from(
      { length },
      (_, i) => (point.stepsNeeded[i] ?? 0) + (more.stepsNeeded[i] ?? 0),
    ),
    firstFailures: failed.slice(0, keepFailures),
    ranges: union([...point.ranges, ...more.ranges]),
    ...(more.runs && {
      runs: joinRuns(point.runs, more.runs),
      instances: joinRuns(point.instances, more.instances).slice(0, keepFailures),
    }),
  };
}

/** A decoder stops as soon as it has the error, so one that needed more steps would have failed. */
function afterEachIteration(steps: ScheduleStep[], stepsNeeded: number[], trials: number) {
  const rows: NonNullable<FailureRatePoint['afterIteration']> = [];
  let failures = trials - (stepsNeeded[0] ?? 0);
  for (const [i, ends] of iterationEnds(steps).entries()) {
    failures -= stepsNeeded[i + 1] ?? 0;
    if (ends) rows.push({ iteration: rows.length + 1, failures, rate: failures / (trials || 1) });
  }
  return rows;
}

function measure(record: PointRecord, trials: number, confidence: number) {
  const { failures, runs, pilot, steps, stepsNeeded } = record;
  if (runs) {
    const decodings = runs.reduce((sum, run) => sum + run.decodings, pilot?.decodings ?? 0);
    const { rate, interval, lowerBound } = meanOfRuns(runs, confidence);
    return { rate, interval, lowerBound, decodings };
  }
  return {
    rate: failures / (trials || 1),
    interval: clopperPearson(failures, trials, confidence),
    decodings: trials,
    ...(steps && { afterIteration: afterEachIteration(steps, stepsNeeded, trials) }),
  };
}

/** Works out the statistics. The result shares no object with the record. */
export function summarize(record: RunRecord, statistics: Statistics): FailureRates {
  const { experiment, shard, keepFailures } = record;
  const points = record.points.map((point): FailureRatePoint => {
    const trials = sizeOf(point.ranges);
    const { r, failures } = point;
    const figures = { trials, failures, ...measure(point, trials, statistics.confidence) };
    // The figures lead, for those who read the file, and replace any that came with the record.
    return Object.assign({ r }, figures, point, figures);
  });
  return klona({
    format: FORMAT,
    experiment,
    ...(shard && { shard }),
    complete: points.every(({ trials, planned }) => trials === sizeOf([shareOf(planned, shard)])),
    ...statistics,
    keepFailures,
    points,
    extrapolations: experiment.overlaps ? [] : extrapolate(points, statistics),
  });
}
