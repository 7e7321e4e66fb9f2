/** What the traces of inversion and decoding share. */
import { checkInteger } from '../runtime/options.ts';

export interface Stride {
  /** Gives only every so-manyth state, and always the last. 1 by default. */
  stride?: number | undefined;
}

export const readStride = ({ stride = 1 }: Stride) =>
  checkInteger('stride', stride, 1, Number.MAX_SAFE_INTEGER);

export function* everyNth<T>(states: Iterable<T>, stride: number): Generator<T> {
  let count = 0;
  let skipped: T | undefined;
  for (const state of states) {
    skipped = ++count % stride === 0 ? undefined : state;
    if (skipped === undefined) yield state;
  }
  if (skipped !== undefined) yield skipped;
}

/** Reads the fields of a record that C wrote at `start`, by the constants of its header. */
export const recordAt = (records: ArrayLike<number>, start: number) => (field: number) =>
  records[start + field] ?? 0;
