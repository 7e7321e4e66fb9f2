/** A simulation's result as tables: of text for people, and CSV for programs. */
import { describeExperiment, type FailureRatePoint, type FailureRates } from 'bike-wasm/lab';
import { stringify } from 'csv-stringify/sync';
import { grouped, toTable } from './print.ts';

const MOST_BARS = 12;
const BAR_WIDTH = 30;

/** What was measured. It heads the text and the plot, and ends each row of the CSV. */
export function titleOf({ experiment, shard, complete }: FailureRates): string {
  const part = shard ? `; shard ${shard.index} of ${shard.count}` : '';
  return `${describeExperiment(experiment)}${part}${complete ? '' : '; incomplete'}`;
}

function ratesTable({ points, confidence }: FailureRates): string {
  const short = (rate: number) => (rate === 0 ? '0' : rate.toExponential(2));
  const rows = points.map(({ r, trials, failures, rate, interval }) => [
    ...[`${r}`, grouped(trials), grouped(failures)],
    failures > 0 ? short(rate) : `< ${short(interval[1])}`,
    failures > 0 ? Math.log2(rate).toFixed(1) : `< ${Math.log2(interval[1]).toFixed(1)}`,
    interval.map(short).join(' to '),
  ]);
  const percent = `${Number((100 * confidence).toPrecision(6))}% interval`;
  return toTable([['r', 'trials', 'failures', 'rate', 'log2', percent], ...rows]);
}

/** Decoders that flip one position a step take hundreds, which share bars. */
function histogram({ r, stepsNeeded }: FailureRatePoint): string {
  const first = stepsNeeded.findIndex((count) => count > 0);
  if (first < 0) return '';
  const width = Math.ceil((stepsNeeded.length - first) / MOST_BARS);
  const bars = Array.from({ length: Math.ceil((stepsNeeded.length - first) / width) }, (_, i) => {
    const from = first + i * width;
    const count = stepsNeeded.slice(from, from + width).reduce((sum, next) => sum + next);
    return { label: width > 1 ? `${from}-${from + width - 1}` : `${from}`, count };
  });
  const tallest = Math.max(...bars.map(({ count }) => count));
  const rows = bars.map(({ label, count }) => [
    `  ${label}`,
    grouped(count),
    '#'.repeat(Math.ceil((BAR_WIDTH * count) / tallest)),
  ]);
  return `\nSteps that the successes needed, at r = ${r}\n${toTable(rows, [2])}`;
}

function extrapolationsText({ extrapolations, targetBits }: FailureRates): string {
  if (extrapolations.length === 0) {
    return '\nNo extrapolation: it takes two values of r with 10 failures each, and a falling rate.\n';
  }
  const rows = extrapolations.map(({ method, r, slope, intercept, fitted }) => [
    `  ${method.replaceAll('-', ' ')}`,
    `r = ${r}`,
    `log10(rate) = ${intercept.toFixed(3)} - ${(-slope).toPrecision(6)} r`,
    `from ${fitted.length} points, ${fitted[0]} to ${fitted.at(-1)}`,
  ]);
  return `\nExtrapolations to 2^-${targetBits}, which are not measurements\n${toTable(rows, [0, 1, 2, 3])}`;
}

export function toText(result: FailureRates): string {
  const histograms = result.points.map(histogram).join('');
  return `${titleOf(result)}\n\n${ratesTable(result)}${histograms}${extrapolationsText(result)}`;
}

export function toCsv(result: FailureRates): string {
  const { experiment, points, confidence } = result;
  const { decoder, steps, d, t, seed, run, near, overlap } = experiment;
  const name = typeof decoder === 'string' ? decoder : 'custom';
  const title = titleOf(result);
  const length = Math.max(...points.map(({ stepsNeeded }) => stepsNeeded.length));
  const rows = points.map(({ r, trials, failures, rate, interval: [low, high], stepsNeeded }) => ({
    ...{ decoder: name, steps, d, t, seed, run, near, overlap },
    ...{ r, trials, failures, rate, low, high },
    ...Object.fromEntries(Array.from({ length }, (_, i) => [`steps_${i}`, stepsNeeded[i] ?? 0])),
    ...{ confidence, experiment: title },
  }));
  return stringify(rows, { header: true });
}
