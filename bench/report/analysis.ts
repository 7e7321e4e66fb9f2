/** What a report shows: our ratios to the yardsticks, and the targets. */
import {
  exchangeOf,
  findResult,
  NATIVE,
  OURS,
  type Result,
  type Statistic,
} from '../suite/results.ts';
import type { Engine } from './report.ts';

/** Any warm operation as a multiple of Node's, and load plus a first level-1 exchange. */
export const TARGETS = { toNode: 1.25, coldMicroseconds: 30_000 };

/** What tells one result of an engine from the others. */
export type Kind = Pick<Result, 'group' | 'subject' | 'level' | 'operation'>;

export const kindOf = ({ group, subject, level, operation }: Kind): Kind => ({
  group,
  subject,
  level,
  operation,
});

export const timeOf = (engine: Engine, kind: Kind, statistic: Statistic) =>
  findResult(engine.results, kindOf(kind))?.[statistic];

/** A yardstick's time for one of our operations. liboqs has no batches, so it makes single keys. */
export const yardstickTime = (engine: Engine, kind: Kind, subject: string, statistic: Statistic) =>
  timeOf(engine, { ...kind, subject }, statistic) ??
  timeOf(engine, { ...kind, subject, operation: kind.operation.replace(/Batch.*/, '') }, statistic);

/** Our time over that of a yardstick which took turns with this very engine. */
export function ratioTo(engine: Engine, kind: Kind, yardstick: string, statistic: Statistic) {
  const ours = timeOf(engine, { ...kind, subject: OURS }, statistic);
  const theirs = yardstickTime(engine, kind, yardstick, statistic);
  return ours && theirs && ours / theirs;
}

export function withRatios(engine: Engine): Engine {
  const ratiosToNative = engine.results
    .filter(({ subject }) => subject === NATIVE)
    .map((result) => ({
      level: result.level,
      operation: result.operation,
      median: ratioTo(engine, result, NATIVE, 'median'),
      best: ratioTo(engine, result, NATIVE, 'best'),
    }));
  return { ...engine, ratiosToNative };
}

/**
 * How much slower one run was than another. They ran minutes or months apart, so where both timed
 * native liboqs, the change in its time is put down to the machine.
 */
export function slowdown(engine: Engine, base: Engine, kind: Kind, statistic: Statistic) {
  const [time, baseTime] = [engine, base].map((each) => timeOf(each, kind, statistic));
  const [native, baseNative] = [engine, base].map(
    (each) => exchangeOf(each, NATIVE, kind.level)?.[statistic],
  );
  const machine = native && baseNative ? native / baseNative : 1;
  return time && baseTime && time / baseTime / machine;
}
