/** `bike-wasm dfr`: measures decoding failure rates, with checkpoints. */
import { constants } from 'node:os';
import {
  DECODERS,
  type FailureRateOptions,
  type FailureRateProgress,
  type FailureRates,
  loadLab,
  type ScheduleStep,
  type Shard,
} from 'bike-wasm/lab';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Failure } from '../support/failure.ts';
import { holdsSomething, readJson, replaceFile } from '../support/files.ts';
import { grouped, toJson } from '../support/print.ts';
import { progressLine } from '../support/progress.ts';
import { addReportOptions, type ReportOptions, report } from '../support/report.ts';
import { levelOption, number, numberFrom, numbers } from '../support/values.ts';

type DfrOptions = FailureRateOptions &
  ReportOptions & { schedule?: string; checkpointSeconds: number; quiet?: true };

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function shard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (count === undefined) throw new InvalidArgumentError('It must be like 3/64.');
  return { index: Number(index), count: Number(count) };
}

function thresholds(text: string): unknown {
  try {
    return JSON.parse(`[${text}]`).flat();
  } catch {
    throw new InvalidArgumentError('It must be like 47,42,37, or a rule in JSON.');
  }
}

/** Saves at once, so that a bad path fails early; then every so often, and when told to. */
function checkpoints(path: string | undefined, seconds: number) {
  let [saved, latest]: [number, FailureRateProgress?] = [Number.NEGATIVE_INFINITY];
  function save(): void {
    if (path !== undefined && latest) replaceFile(path, toJson(latest.result));
    saved = performance.now();
  }
  return {
    save,
    done: () => latest?.done ?? 0,
    note(progress: FailureRateProgress): void {
      latest = progress;
      if (performance.now() - saved >= 1000 * seconds) save();
    },
  };
}

async function dfr(all: DfrOptions): Promise<void> {
  const { json, csv, plot, out, schedule, checkpointSeconds, quiet, ...options } = all;
  if (schedule !== undefined) options.decoder = readJson<ScheduleStep[]>(schedule);
  if (out !== undefined && holdsSomething(out)) {
    options.resume = readJson<FailureRates>(out);
  }
  const lab = await loadLab();
  const [checkpoint, line] = [checkpoints(out, checkpointSeconds), progressLine()];
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => controller.abort(name));

  try {
    const result = await lab
      .failureRates({
        ...options,
        resumeName: out,
        signal: controller.signal,
        onProgress(progress) {
          checkpoint.note(progress);
          if (!quiet) line.show(progress);
        },
      })
      .finally(line.clear);
    await report(result, all);
  } catch (error) {
    const name = STOP_SIGNALS.find((candidate) => candidate === error);
    if (!name) throw error;
    const next =
      out === undefined
        ? 'with --out they would have been kept'
        : `the same command resumes from ${out}`;
    throw new Failure(
      128 + constants.signals[name],
      `stopped after ${grouped(checkpoint.done())} trials; ${next}`,
    );
  } finally {
    // After the report, so that a full disk loses nothing; and whatever ended the run.
    checkpoint.save();
  }
}

export function addDfr(program: Command): void {
  const command = program
    .command('dfr')
    .summary('measure decoding failure rates')
    .description(
      'Measures how often a decoder fails, with a fresh key and error for each trial. ' +
        'The counts depend on the seed, and not on --jobs or --shard.',
    )
    .optionsGroup('Experiment:')
    .requiredOption('--r <primes...>', 'one block length or several', numbers)
    .option('--trials <counts...>', 'one count for all r, or one for each (100000)', numbers)
    .addOption(levelOption('whose d and t are the defaults (1)'))
    .option('--d <weight>', 'of each half of the key (71)', number)
    .option('--t <weight>', 'of the error (134)', number)
    .option('--seed <n>', 'decides every key and error (0)', number)
    .option('--run <length>', 'weak keys: h0 has this many consecutive ones', number)
    .addOption(
      new Option('--near <word>', 'draw errors near one').choices(['codeword', 'near-codeword']),
    )
    .option('--overlap <n>', 'positions that the error shares with that word', number)
    .optionsGroup('Decoder:')
    .addOption(new Option('--decoder <name>', 'bgf by default').choices(DECODERS))
    .addOption(new Option('--schedule <file.json>', 'your own list of steps').conflicts('decoder'))
    .option('--iterations <n>', "the decoder's own by default", number)
    .option('--thresholds <list>', 'for each iteration: numbers, or rules in JSON', thresholds)
    .option('--masked-threshold <n>', 'of black and gray steps', number)
    .option('--gap <n>', 'how far below the threshold a counter is gray', number)
    .addOption(new Option('--order <order>', 'of d1 and d2').choices(['parallel', 'sequential']))
    .optionsGroup('Running:')
    .option('--jobs <n>', 'workers (one for each core)', number)
    .option('--shard <i/n>', 'run only part i of n, counted from 1', shard)
    .option('--out <file.json>', 'save the result as it grows; resume if the file exists')
    .option('--checkpoint-seconds <s>', 'between saves', numberFrom(0, 86_400), 2)
    .option('--quiet', 'show no progress');
  addReportOptions(command).action((options) => dfr({ trials: 100_000, ...options }));
}
