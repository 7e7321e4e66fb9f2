/** Joins the shards of a simulation. */
import { BikeError } from '../../runtime/errors.ts';
import { checkChoice, checkOptions, typeName } from '../../runtime/options.ts';
import { gapsIn, shareOf, sizeOf, type TrialRange, union } from './ranges.ts';
import { addOutcome, type FailureRates, nameOf, type PointRecord, summarize } from './results.ts';
import { readStatistics, STATISTICS_OPTIONS, type StatisticsOptions } from './statistics.ts';
import { checkSameTrials, readResult, refuse } from './stored.ts';

/** The statistics default to those of the first part. */
export interface MergeOptions extends StatisticsOptions {
  /** What messages call the parts, such as their files. */
  names?: readonly string[] | undefined;
  /** With this, missing trials are no error: it is told which they are. */
  onMissing?: ((message: string) => void) | undefined;
}

interface Part {
  name: string;
  result: FailureRates;
}

const MOST_LISTED = 100;

/** Such as "3,7-9", which is also how Slurm's --array takes them. */
function listRanges(ranges: TrialRange[]): string {
  const listed = ranges.map(([from, to]) => (to - from > 1 ? `${from}-${to - 1}` : `${from}`));
  return listed.slice(0, MOST_LISTED).join() + (listed.length > MOST_LISTED ? ' and more' : '');
}

function checkSameRun(first: Part, other: Part): void {
  checkSameTrials([other.name, first.name], other.result, first.result);
  for (const [field, what] of Object.entries({
    r: 'r',
    overlap: 'overlap',
    planned: 'planned trials',
  })) {
    const [ours, theirs] = [other, first].map(({ result }) =>
      result.points.map((point) => point[field as 'r' | 'overlap' | 'planned']).join(),
    );
    if (ours !== theirs)
      refuse(`${other.name} has ${what} ${ours}, but ${first.name} has ${theirs}`);
  }
}

function mergePoint(parts: Part[], index: number, keepFailures: number): PointRecord {
  const points = parts.map(({ result }) => result.points[index] as PointRecord);
  const spans = points.flatMap(({ ranges }, i) =>
    ranges.map(([from, to]) => ({ name: parts[i]?.name, from, to })),
  );
  const where = nameOf(points[0] as PointRecord);
  spans.sort((a, b) => a.from - b.from);
  for (const [i, { name, from, to }] of spans.entries()) {
    const next = spans[i + 1];
    if (!next || next.from >= to || from === to) continue;
    const shared = listRanges([[next.from, Math.min(to, next.to)]]);
    refuse(`${name} and ${next.name} overlap: both hold trials ${shared} at ${where}`);
  }
  // A part may lack the pilot, if it stopped early, or the steps, if it has format 1.
  const [first, ...rest] = points;
  const fullest: PointRecord = Object.assign({}, ...rest, first);
  return rest.reduce((sum, point) => addOutcome(sum, point, keepFailures), fullest);
}

function describeMissing(parts: Part[], points: PointRecord[]): string {
  const shards = parts.flatMap(({ result }) => result.shard ?? []);
  const count = shards[0]?.count;
  const lacking = points.map((point) => ({
    where: nameOf(point),
    gaps: gapsIn([0, point.planned], point.ranges),
  }));
  if (count === undefined || shards.some((shard) => shard.count !== count)) {
    const named = lacking.filter(({ gaps }) => gaps.length > 0);
    const listed = named.map(({ where, gaps }) => `${listRanges(gaps)} at ${where}`);
    return `missing trials: ${listed.join('; ')}`;
  }
  const given = new Set(shards.map(({ index }) => index));
  const indices: Record<string, TrialRange[]> = { missing: [], unfinished: [] };
  for (let index = 1; index <= count; index++) {
    const short = ({ planned, ranges }: PointRecord) =>
      sizeOf(gapsIn(shareOf(planned, { index, count }), ranges)) > 0;
    if (points.some(short))
      indices[given.has(index) ? 'unfinished' : 'missing']?.push([index, index + 1]);
  }
  return Object.entries(indices)
    .filter(([, ranges]) => ranges.length > 0)
    .map(([state, ranges]) => `${state} shards: ${listRanges(union(ranges))} of ${count}`)
    .join('; ');
}

/**
 * Joins parts into the very result that one run would have given.
 *
 * @throws {@link BikeError} `INVALID_PARAMETER` if parts overlap, are of different runs, or are
 * missing. The message names them.
 */
export function mergeFailureRates(
  results: readonly FailureRates[],
  options: MergeOptions = {},
): FailureRates {
  checkOptions('mergeFailureRates', options, ['names', 'onMissing', ...STATISTICS_OPTIONS]);
  if (!Array.isArray(results)) {
    throw new BikeError('INVALID_TYPE', `the parts must be an array, got ${typeName(results)}`);
  }
  const { names, onMissing = refuse } = options;
  checkChoice('the type of onMissing', typeof onMissing, ['function']);
  const parts = Array.from(results, (result, i) => {
    const name = names?.[i] ?? `part ${i + 1}`;
    return { name, result: readResult(name, result) };
  });
  const [first = refuse('there are no parts to merge')] = parts;
  for (const part of parts) checkSameRun(first, part);

  const { experiment } = first.result;
  const keepFailures = parts.reduce((most, { result }) => Math.max(most, result.keepFailures), 0);
  const points = first.result.points.map((_, index) => mergePoint(parts, index, keepFailures));
  const statistics = readStatistics(options, first.result);
  const merged = summarize({ experiment, keepFailures, points }, statistics);
  if (!merged.complete) onMissing(describeMissing(parts, points));
  return merged;
}
