/** Sets of trial numbers. Knowing which trials ran is what keeps any from being counted twice. */

/** From `from` up to, and without, `to`. A list of them is sorted, and no two touch. */
export type TrialRange = [from: number, to: number];

/** Part `index` of `count` equal ones, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const sizeOf = (ranges: readonly TrialRange[]) =>
  ranges.reduce((sum, [from, to]) => sum + to - from, 0);

export function union(ranges: readonly TrialRange[]): TrialRange[] {
  const joined: TrialRange[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else if (from < to) joined.push([from, to]);
  }
  return joined;
}

/** The parts of a range that the list lacks. */
export function gapsIn([from, to]: TrialRange, ranges: readonly TrialRange[]): TrialRange[] {
  const gaps: TrialRange[] = [];
  for (const [start, end] of [...ranges, [to, to] as const]) {
    if (Math.min(start, to) > from) gaps.push([from, Math.min(start, to)]);
    from = Math.max(from, end);
  }
  return gaps;
}

/** The trials of a shard, or all of them. The products can exceed 2^53. */
export function shareOf(trials: number, { index, count }: Shard = { index: 1, count: 1 }) {
  const edge = (i: number) => Number((BigInt(trials) * BigInt(i)) / BigInt(count));
  return [edge(index - 1), edge(index)] as TrialRange;
}
