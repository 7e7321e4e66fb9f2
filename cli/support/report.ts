/** What `dfr` and `merge` print and plot. */
import { extname } from 'node:path';
import type { Experiment, FailureRatePoint, FailureRates } from 'bike-wasm/lab';
import { type Command, Option } from 'commander';
import { describeDecoder } from '../../bindings/lab/failure-rates/describe.ts';
import { Failure, WRONG_CALL } from './failure.ts';
import { checkWritable, replaceFile } from './files.ts';
import { grouped, print, toJson, toTable } from './print.ts';
import { numberFrom } from './values.ts';

export interface ReportOptions {
  json?: true;
  csv?: true;
  plot?: string;
  out?: string;
  confidence?: number;
  targetBits?: number;
}

const MOST_BARS = 12;
const BAR_WIDTH = 30;

export function checkPlotFile(option: string, path: string): void {
  if (extname(path).toLowerCase() !== '.svg') {
    throw new Failure(WRONG_CALL, `${option} must name a .svg file, got ${path}`);
  }
  checkWritable(path);
}

export const addReportOptions = (command: Command) =>
  command
    .optionsGroup('Output:')
    .option('--json', 'print the result as JSON')
    .addOption(new Option('--csv', 'print a row for each r').conflicts('json'))
    .option('--plot <file.svg>', 'draw the failure rate against r')
    .option('--confidence <level>', 'of the intervals (0.95)', numberFrom(0.5, 0.999999))
    .option('--target-bits <n>', 'extrapolate to a rate of 2^-n (128)', numberFrom(1, 1024))
    .hook('preAction', () => {
      const { plot, out } = command.opts<ReportOptions>();
      if (plot !== undefined) checkPlotFile('--plot', plot);
      if (out === undefined || !/\.(csv|svg)$/i.test(out)) return;
      throw new Failure(WRONG_CALL, '--out writes JSON: use --csv > FILE, or --plot FILE');
    });

function describeExperiment(experiment: Experiment): string {
  const { d, t, seed, run, near, overlap } = experiment;
  const weak = run ? `; h0 has a run of ${run}` : '';
  const chosen = near ? `; errors share ${overlap} positions with a ${near}` : '';
  return `${describeDecoder(experiment)}; d = ${d}, t = ${t}, seed ${seed}${weak}${chosen}`;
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

function toText(result: FailureRates): string {
  const { shard, complete } = result;
  const part = shard ? `; shard ${shard.index} of ${shard.count}` : '';
  const title = `${describeExperiment(result.experiment)}${part}${complete ? '' : '; incomplete'}`;
  const histograms = result.points.map(histogram).join('');
  return `${title}\n\n${ratesTable(result)}${histograms}${extrapolationsText(result)}`;
}

/** No cell holds a comma or a quote, so none needs quoting. */
function toCsv({ experiment, points }: FailureRates): string {
  const { decoder, steps, d, t, seed, run = '', near = '', overlap = '' } = experiment;
  const name = typeof decoder === 'string' ? decoder : 'custom';
  const length = Math.max(...points.map(({ stepsNeeded }) => stepsNeeded.length));
  const rows = points.map(({ r, trials, failures, rate, interval: [low, high], stepsNeeded }) => ({
    ...{ decoder: name, steps, d, t, seed, run, near, overlap },
    ...{ r, trials, failures, rate, low, high },
    ...Object.fromEntries(Array.from({ length }, (_, i) => [`steps_${i}`, stepsNeeded[i] ?? 0])),
  }));
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((row) => `${row}\n`).join('');
}

export async function writePlot(path: string, results: FailureRates[]): Promise<void> {
  // The plotting library is large, and most runs have no use for it.
  const { drawChart } = await import('./chart.ts');
  replaceFile(path, drawChart(results));
}

export async function report(result: FailureRates, { json, csv, plot }: ReportOptions) {
  print((json ? toJson : csv ? toCsv : toText)(result));
  if (plot !== undefined) await writePlot(plot, [result]);
}
