/** The outputs that `dfr` and `merge` share: their options, their files and the report. */
import { extname } from 'node:path';
import type { FailureRates } from 'bike-wasm/lab';
import { type Command, Option } from 'commander';
import { Failure, WRONG_CALL } from './failure.ts';
import { claimFile } from './output-file.ts';
import { print, toJson } from './print.ts';
import { toCsv, toText } from './tables.ts';
import { numberFrom } from './values.ts';

export interface ReportOptions {
  json?: true;
  csv?: true;
  plot?: string;
  out?: string;
  confidence?: number;
  targetBits?: number;
}

export const addReportOptions = (command: Command) =>
  command
    .optionsGroup('Output:')
    .option('--json', 'print the result as JSON')
    .addOption(new Option('--csv', 'print a row for each r').conflicts('json'))
    .option('--plot <file.svg>', 'draw the failure rate against r')
    .option('--confidence <level>', 'of the intervals (0.95)', numberFrom(0.5, 0.999999))
    .option('--target-bits <n>', 'extrapolate to a rate of 2^-n (128)', numberFrom(1, 1024));

/** Returns the function that draws results into the file. */
export async function claimPlot(option: string, path: string) {
  if (extname(path).toLowerCase() !== '.svg') {
    throw new Failure(WRONG_CALL, `${option} must name a .svg file, got ${path}`);
  }
  const file = await claimFile(path);
  return async (results: FailureRates[]) => {
    // The plotting library is large, and most runs have no use for it.
    const { drawChart } = await import('./chart.ts');
    await file.replace(drawChart(results));
  };
}

/** Returns the file of `--out`, if any, and the function that prints and plots the result. */
export async function claimOutputs({ json, csv, plot, out }: ReportOptions) {
  if (out !== undefined && /\.(csv|svg)$/i.test(out)) {
    throw new Failure(WRONG_CALL, '--out writes JSON: use --csv > FILE, or --plot FILE');
  }
  const file = out === undefined ? undefined : await claimFile(out);
  const draw = plot === undefined ? undefined : await claimPlot('--plot', plot);
  async function report(result: FailureRates): Promise<void> {
    print((json ? toJson : csv ? toCsv : toText)(result));
    await draw?.([result]);
  }
  return { file, report };
}
