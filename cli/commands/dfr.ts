/** `bike-wasm dfr`: measures decoding failure rates, with checkpoints. */
import { constants } from 'node:os';
import {
  BikeError,
  DECODERS,
  type DecoderOptions,
  type FailureRateOptions,
  type FailureRates,
  loadLab,
  MAX_R,
  type Shard,
} from 'bike-wasm/lab';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { checkpoints } from '../support/checkpoints.ts';
import { Failure, REFUSED, WRONG_CALL } from '../support/failure.ts';
import { readJson } from '../support/files.ts';
import { grouped } from '../support/print.ts';
import { progressLine } from '../support/progress.ts';
import { addReportOptions, claimOutputs, type ReportOptions } from '../support/report.ts';
import { readSchedule } from '../support/schedule.ts';
import { unitOf } from '../support/tables.ts';
import { levelOption, number, numberFrom, numbersUpTo } from '../support/values.ts';

type DfrOptions = FailureRateOptions &
  ReportOptions & { schedule?: string; key?: string; checkpointSeconds: number; quiet?: true };

const NEAR_WORDS = ['codeword', 'near-codeword', '2n'];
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

function stopOnSignals(controller: AbortController): void {
  // Node undoes nohup's ignoring of SIGHUP, so a hang-up is ignored here whenever the run has no
  // terminal to lose. Under nohup it never has one.
  const hasTerminal = process.stdout.isTTY || process.stderr.isTTY;
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      if (name !== 'SIGHUP' || hasTerminal) controller.abort(name);
    });
  }
}

function stopped(signal: (typeof STOP_SIGNALS)[number], done: string, out?: string): Failure {
  const next = out
    ? `the same command resumes from ${out}`
    : 'with --out they would have been kept';
  return new Failure(128 + constants.signals[signal], `stopped after ${done}; ${next}`);
}

/** The library's message names the options that resume an older result. These are their flags. */
function withFlags(error: unknown): unknown {
  if (!(error instanceof BikeError)) return error;
  const { settings } = (error.cause ?? {}) as { settings?: DecoderOptions };
  if (!settings) return error;
  const { thresholds, maskedThreshold, gap } = settings;
  const flags = Object.entries({ thresholds, 'masked-threshold': maskedThreshold, gap })
    .filter(([, value]) => value !== undefined)
    .map(([flag, value]) => `--${flag} '${JSON.stringify(value)}'`);
  return new Failure(WRONG_CALL, `${error.message}:\n  ${flags.join(' ')}`);
}

/** Any object with h0 and h1 will do, such as a line that --save-failures wrote. */
function readKey(path: string) {
  const { h0, h1 } = readJson<{ h0?: number[]; h1?: number[] } | null>(path) ?? {};
  if (Array.isArray(h0) && Array.isArray(h1)) return { h0, h1 };
  throw new Failure(REFUSED, `${path} must hold a key, such as {"h0": [0, 1, 3], "h1": [2, 4, 9]}`);
}

async function dfr(all: DfrOptions): Promise<void> {
  const { json, csv, plot, out, saveFailures, ...rest } = all;
  const { schedule, key, checkpointSeconds, quiet, ...options } = rest;
  if (options.method !== 'splitting') options.trials ??= 100_000;
  if (saveFailures !== undefined) options.keepFailures ??= 1000;
  if (key !== undefined) Object.assign(options, readKey(key));
  const lab = await loadLab();
  if (schedule !== undefined) options.decoder = readSchedule(lab, schedule);
  const controller = new AbortController();
  stopOnSignals(controller);
  const { file, report } = await claimOutputs(all);
  if (file?.holdsSomething) options.resume = readJson<FailureRates>(file.name);

  const saves = file && checkpoints(file, checkpointSeconds, (error) => controller.abort(error));
  const line = progressLine();
  let done = '';
  let result: FailureRates | undefined;
  try {
    result = await lab.failureRates({
      ...options,
      resumeName: out,
      signal: controller.signal,
      onProgress(progress) {
        done = `${grouped(progress.done)} ${unitOf(progress.result)}`;
        saves?.note(progress.result);
        if (!quiet) line.show(progress);
      },
    });
  } catch (error) {
    const signal = STOP_SIGNALS.find((candidate) => candidate === error);
    throw signal ? stopped(signal, done, out) : withFlags(error);
  } finally {
    line.clear();
    // A finished result is reported even if it cannot be saved.
    try {
      await saves?.finish();
    } finally {
      if (result) await report(result);
    }
  }
}

export function addDfr(program: Command): void {
  const command = program
    .command('dfr')
    .summary('measure decoding failure rates')
    .description(
      'Measures how often a decoder fails, by counting trials or, where failures are too rare ' +
        'to count, by splitting. The figures depend on the seed, and not on --jobs or --shard.',
    )
    .optionsGroup('Experiment:')
    .requiredOption('--r <primes...>', 'one block length or several', numbersUpTo(MAX_R))
    .option(
      '--trials <counts...>',
      'one count for all r, or one for each (100000)',
      numbersUpTo(Infinity),
    )
    .addOption(levelOption('whose d and t are the defaults (1)'))
    .option('--d <weight>', 'of each half of the key (71)', number)
    .option('--t <weight>', 'of the error (134)', number)
    .option('--seed <n>', 'decides every key and error (0)', number)
    .optionsGroup('Keys and errors:')
    .option('--filter <T>', 'only keys whose multiplicities are all below T', number)
    .addOption(new Option('--weak <type>', "Vasseur's weak keys").choices(['I', 'II', 'III']))
    .option('--weakness <n>', 'their f (type I) or m (types II and III)', number)
    .option('--run <length>', 'weak keys: h0 has this many consecutive ones', number)
    .option('--key <file.json>', 'one fixed key: an object with the lists h0 and h1')
    .addOption(new Option('--near <word>', 'draw errors near one').choices(NEAR_WORDS))
    .option(
      '--overlap <counts...>',
      'positions that the error shares with that word; several make a sweep',
      numbersUpTo(MAX_R),
    )
    .option('--u <weight>', 'of noise on each syndrome, as in BIKE-3 (0)', number)
    .optionsGroup('Rare failures:')
    .addOption(new Option('--method <name>', 'direct by default').choices(['direct', 'splitting']))
    .option(
      '--runs <counts...>',
      'of splitting, in place of --trials: one count for all r, or one for each (12)',
      numbersUpTo(Infinity),
    )
    .option('--population <n>', 'of each run (200, and up to 1000 for a small d)', number)
    .option('--moves <n>', 'tried on each member in the first round (25)', number)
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
    .option('--keep-failures <n>', 'to name at each point (8; 1000 with --save-failures)', number)
    .option('--quiet', 'show no progress');
  addReportOptions(command).action(dfr);
}
