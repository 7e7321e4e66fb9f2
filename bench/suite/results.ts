/** What the suite reports, from the command line and from the demo alike. */
import type { Level } from 'bike-wasm';
import type { Sample } from '../timing.ts';

export const REPORT_FORMAT = 1;

export const GROUPS = ['bike', 'variants', 'rivals', 'inversions', 'cold'] as const;
export type Group = (typeof GROUPS)[number];

/** The subject that the headline figures are about, and two of its variants. */
export const OURS = 'BIKE';
export const SCALAR = 'BIKE, scalar';
export const HYBRID = 'X25519 + BIKE';

/** The yardsticks: liboqs held to AVX2, liboqs with all that the processor has, and `--against`. */
export const NATIVE = 'BIKE, native liboqs';
export const WIDEST = 'BIKE, native widest';
export const REVISION = 'BIKE, other revision';
export const YARDSTICKS = [NATIVE, WIDEST, REVISION];

export interface Subject {
  group: Group;
  subject: string;
  level: Level;
}

export type Statistic = 'best' | 'median';

/** Times are in microseconds. */
export interface Result extends Subject, Record<Statistic, number> {
  operation: string;
  /** The distance between the quartiles. */
  spread: number;
  samples: number;
}

export interface EngineReport {
  name: string;
  crossOriginIsolated: boolean;
  /** The smallest step of `performance.now()`, in microseconds. */
  clockStep: number;
  knownAnswers: string[];
  /** Subjects that this engine cannot run, each with the reason. */
  skipped: string[];
  results: Result[];
}

function summarize(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const quantile = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? Number.NaN;
  return { best: quantile(0), median: quantile(0.5), spread: quantile(0.75) - quantile(0.25) };
}

export function summarizeSamples({ group, subject, level }: Subject, samples: Sample[]): Result[] {
  const results = Object.keys(samples[0] ?? {}).map((operation) => ({
    group,
    subject,
    level,
    operation,
    ...summarize(samples.map((sample) => sample[operation] ?? Number.NaN)),
    samples: samples.length,
  }));
  // Noise only ever adds, and on a busy machine it spares a short batch more often than a long one.
  const exchange = findResult(results, { operation: 'exchange' });
  const parts = results.filter((result) => result !== exchange);
  if (exchange) exchange.best = parts.reduce((sum, { best }) => sum + best, 0);
  return results;
}

export const findResult = (results: Result[], wanted: Partial<Result>): Result | undefined =>
  results.find((result) =>
    Object.entries(wanted).every(([key, value]) => result[key as keyof Result] === value),
  );

/** A whole warm exchange. */
export const exchangeOf = (
  { results }: Pick<EngineReport, 'results'>,
  subject: string,
  level: Level,
) => findResult(results, { subject, level, operation: 'exchange' });

/** Load plus a first exchange. */
export const coldOf = ({ results }: Pick<EngineReport, 'results'>, level: Level = 1) =>
  findResult(results, { subject: OURS, level, operation: 'load + exchange' });

/** Such as "2.5× faster": how another time compares with ours. */
export function describeGap(other: number, ours: number): string {
  const ratio = Math.max(other / ours, ours / other);
  const factor = ratio.toFixed(ratio < 9.95 ? 1 : 0);
  return factor === '1.0' ? 'the same' : `${factor}× ${other < ours ? 'faster' : 'slower'}`;
}

/** Microseconds, with no more digits than a timing deserves. */
export const formatTime = (microseconds: number): string =>
  microseconds.toFixed(microseconds < 9.95 ? 1 : 0);
