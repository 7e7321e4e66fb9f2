/** `bike-wasm merge`: joins the shards of a simulation. */
import { isDeepStrictEqual } from 'node:util';
import { BikeError, type FailureRates, type MergeOptions, mergeFailureRates } from 'bike-wasm/lab';
import type { Command } from 'commander';
import { gapsIn } from '../../bindings/lab/failure-rates/ranges.ts';
import { Failure, REFUSED, WRONG_CALL } from '../support/failure.ts';
import { holdsSomething, readJson, replaceFile } from '../support/files.ts';
import { toJson } from '../support/print.ts';
import { addReportOptions, type ReportOptions, report } from '../support/report.ts';

export function mergeFiles(names: string[], options: MergeOptions): FailureRates {
  try {
    return mergeFailureRates(names.map(readJson<FailureRates>), { ...options, names });
  } catch (error) {
    throw error instanceof BikeError ? new Failure(REFUSED, error.message) : error;
  }
}

/** An existing file is replaced only by a result that holds all its trials. */
function save(path: string, result: FailureRates): void {
  if (holdsSomething(path)) {
    const old = mergeFiles([path], { onMissing() {} });
    const kept = old.points.every(({ r, ranges }) => {
      const merged = result.points.find((point) => point.r === r)?.ranges ?? [];
      return ranges.every((range) => gapsIn(range, merged).length === 0);
    });
    if (!kept || !isDeepStrictEqual(old.experiment, result.experiment)) {
      throw new Failure(
        WRONG_CALL,
        `${path} holds trials that this merge lacks; choose another --out`,
      );
    }
  }
  replaceFile(path, toJson(result));
}

async function merge(names: string[], options: ReportOptions & { partial?: true }) {
  const { confidence, targetBits, partial, out } = options;
  function onMissing(message: string): void {
    if (!partial) throw new Failure(REFUSED, `${message} (--partial merges what there is)`);
    console.error(`bike-wasm: ${message}`);
  }
  const result = mergeFiles(names, { confidence, targetBits, onMissing });
  if (out !== undefined) save(out, result);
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
