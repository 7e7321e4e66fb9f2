/** `bike-wasm merge`: joins the shards of a simulation. */
import { isDeepStrictEqual } from 'node:util';
import { BikeError, type FailureRates, type MergeOptions, mergeFailureRates } from 'bike-wasm/lab';
import type { Command } from 'commander';
import { Failure, REFUSED, WRONG_CALL } from '../support/failure.ts';
import { readJson } from '../support/files.ts';
import type { OutputFile } from '../support/output-file.ts';
import { toJson, warn } from '../support/print.ts';
import { addReportOptions, claimOutputs, type ReportOptions } from '../support/report.ts';

export function mergeFiles(names: string[], options: MergeOptions): FailureRates {
  try {
    return mergeFailureRates(names.map(readJson<FailureRates>), { ...options, names });
  } catch (error) {
    throw error instanceof BikeError ? new Failure(REFUSED, error.message) : error;
  }
}

/** An existing file is replaced only by a result that holds all its trials. */
async function save(file: OutputFile, result: FailureRates): Promise<void> {
  if (file.holdsSomething) {
    const old = mergeFiles([file.name], { onMissing() {} });
    const kept = old.points.every(({ r, overlap, schedule, ranges }) => {
      const same = result.points.find((point) => point.r === r && point.overlap === overlap);
      const merged = same?.schedule === schedule ? same.ranges : [];
      return ranges.every(([from, to]) =>
        merged.some(([start, end]) => start <= from && to <= end),
      );
    });
    // Format 1's rule is worded afresh, so the hashes of the steps stand in for it.
    const [was, is] = [old, result].map(({ experiment }) => ({ ...experiment, rule: '' }));
    if (!kept || !isDeepStrictEqual(was, is)) {
      throw new Failure(
        WRONG_CALL,
        `${file.name} holds trials that this merge lacks; choose another --out`,
      );
    }
  }
  await file.replace(toJson(result));
}

async function merge(names: string[], options: ReportOptions & { partial?: true }) {
  const { confidence, targetBits, at, partial } = options;
  const { file, report } = await claimOutputs(options);
  function onMissing(message: string): void {
    if (!partial) throw new Failure(REFUSED, `${message} (--partial merges what there is)`);
    warn(message);
  }
  const result = mergeFiles(names, { confidence, targetBits, at, onMissing });
  if (file) await save(file, result);
  await report(result);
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
