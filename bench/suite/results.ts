/** What the suite reports, from the command line and from the demo alike. */
import type { Level } from 'bike-wasm';
import { type Summary, summarize } from '../timing.ts';

export const REPORT_FORMAT = 1;

export const GROUPS = ['bike', 'variants', 'rivals', 'inversions', 'cold'] as const;
export type Group = (typeof GROUPS)[number];

/** The subject that the headline figures are about, and its yardstick. */
export const OURS = 'BIKE';
export const SCALAR = 'BIKE, scalar';
export const HYBRID = 'X25519 + BIKE';
export const NATIVE = 'BIKE, native liboqs';

/** Microseconds for each operation, from one batch. */
export type Sample = Record<string, number>;

export interface Subject {
  group: Group;
  subject: string;
  level: Level;
}

/** Times are in microseconds. */
export interface Result extends Subject, Summary {
  operation: string;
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
