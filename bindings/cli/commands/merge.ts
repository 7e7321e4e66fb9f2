/** `bike-wasm merge`: joins the shards of a simulation. */
import { BikeError, type FailureRates, type MergeOptions, mergeFailureRates } from 'bike-wasm/lab';
import type { Command } from 'commander';
import { Failure, REFUSED } from '../support/failure.ts';
import { readJson, replaceFile } from '../support/files.ts';
import { toJson } from '../support/print.ts';
import { addReportOptions, type ReportOptions, report } from '../support/report.ts';

export function mergeFiles(names: string[], options: MergeOptions): FailureRates {
  try {
    return mergeFailureRates(names.map(readJson<FailureRates>), { ...options, names });
  } catch (error) {
    throw error instanceof BikeError ? new Failure(REFUSED, error.message) : error;
  }
}

async function merge(names: string[], options: ReportOptions & { partial?: true }) {
  const { confidence, targetBits, partial, out } = options;
  function onMissing(message: string): void {
    if (!partial) throw new Failure(REFUSED, `${message} (--partial merges what there is)`);
    console.error(`bike-wasm: ${message}`);
  }
  const result = mergeFiles(names, { confidence, targetBits, onMissing });
  if (out !== undefined) replaceFile(out, toJson(result));
  await report(result, options);
}

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .summary('join the shards of a dfr run')
    .description(
      'Joins shards into the result that one run would have given. It refuses parts that ' +
        'overlap or are of different runs, and names missing ones.',
    )
    .argument('<files...>', 'what dfr --out wrote')
    .option('--partial', 'go on although trials are missing')
    .option('--out <file.json>', 'save the joined result');
  addReportOptions(command).action(merge);
}
