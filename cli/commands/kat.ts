/** `bike-wasm kat`: writes NIST's known-answer text, or checks files of it. */
import { LEVELS } from 'bike-wasm';
import { SCHEMES } from 'bike-wasm/lab';
import { type Command, Option } from 'commander';
import {
  checkRecords,
  type KatDifference,
  type KatVerdict,
  RECORDS_SAMPLED,
} from '../kat/check.ts';
import { KatSyntaxError, parseKatFile } from '../kat/parse.ts';
import { formatKatFile, type KatRecord, standardSeeds } from '../kat/records.ts';
import { type KatSubject, KEY_LAYOUTS, loadSubjects } from '../kat/subjects.ts';
import { Failure, REFUSED, WRONG_CALL } from '../support/failure.ts';
import { readText } from '../support/files.ts';
import { print, toJson } from '../support/print.ts';
import { number } from '../support/values.ts';

interface KatOptions {
  level?: string;
  version?: string;
  scheme?: string;
  layout?: KatSubject['layout'];
  count?: number;
  json?: true;
}

const MAX_RECORDS = 1000;

/** Keeps those that fit every option that is given. */
function select(subjects: KatSubject[], { level, version, scheme, layout }: KatOptions) {
  const fits = (wanted: string | undefined, value: string | number) =>
    wanted === undefined || wanted === `${value}`;
  const chosen = subjects.filter(
    (s) =>
      fits(level, s.level) &&
      fits(version, s.version) &&
      fits(scheme, s.name) &&
      fits(layout, s.layout),
  );
  if (chosen.length > 0) return chosen as [KatSubject, ...KatSubject[]];
  throw new Failure(WRONG_CALL, `${scheme ?? `version ${version}`} has no ${layout} layout`);
}

function write(subjects: KatSubject[], options: KatOptions): void {
  const { count = 100, json } = options;
  if (json) throw new Failure(WRONG_CALL, '--json is for checking a file');
  if (!Number.isInteger(count) || count < 1 || count > MAX_RECORDS) {
    throw new Failure(WRONG_CALL, `--count must be an integer from 1 to ${MAX_RECORDS}`);
  }
  const [subject] = select(
    subjects,
    options.scheme ? options : { level: '1', version: '5.1', ...options },
  );
  print(formatKatFile(standardSeeds(count).map((seed, i) => subject.record(seed, i))));
}

function readRecords(path: string): KatRecord[] {
  try {
    return parseKatFile(readText(path));
  } catch (error) {
    if (!(error instanceof KatSyntaxError)) throw error;
    throw new Failure(REFUSED, `${path} is not a known-answer file: ${error.message}`);
  }
}

function describeDifference({ field, offset, expectedBytes, foundBytes }: KatDifference): string {
  return foundBytes === expectedBytes
    ? `differs in ${field}, from byte ${offset}`
    : `differs in ${field}, with ${foundBytes} bytes for ${expectedBytes}`;
}

function describe(verdict: KatVerdict, records: number): string {
  if (verdict.recognized) {
    const { subject, difference } = verdict;
    const { name, version, level, layout } = subject;
    const what = `${name} (version ${version}, level ${level}, ${layout} secret-key layout)`;
    if (!difference)
      return `${records} ${records === 1 ? 'record matches' : 'records match'} ${what}`;
    return `it holds ${what}, but count ${difference.count} ${describeDifference(difference)}`;
  }
  const tried =
    records > RECORDS_SAMPLED ? `any of its first ${RECORDS_SAMPLED} records` : 'a whole record';
  if (!verdict.nearest) return `no scheme matches ${tried}`;
  const { subject, agreeing, difference } = verdict.nearest;
  const shared = `Count ${difference.count} has the ${new Intl.ListFormat('en').format(agreeing)} of ${subject.name}`;
  return `no scheme matches ${tried}. ${shared}, but ${describeDifference(difference)}`;
}

/** The verdict for programs. A subject's `record` is a function, which JSON leaves out. */
function summarize(verdict: KatVerdict, records: number) {
  if (!verdict.recognized) return { matches: false, records, ...verdict };
  const { subject, difference } = verdict;
  return { matches: !difference, records, recognized: true, ...subject, difference };
}

function check(subjects: KatSubject[], path: string, options: KatOptions): void {
  if (options.count !== undefined) throw new Failure(WRONG_CALL, '--count is for writing a file');
  const candidates = select(subjects, options);
  const records = readRecords(path);
  const verdict = checkRecords(candidates, records);
  const summary = summarize(verdict, records.length);
  print(options.json ? toJson(summary) : `${path}: ${describe(verdict, records.length)}\n`);
  if (!summary.matches) process.exitCode = REFUSED;
}

export function addKat(program: Command): void {
  program
    .command('kat')
    .summary('write known answers, or check a file of them')
    .description(
      "Writes NIST's known-answer text. Given a file, checks it instead, and finds which version " +
        'and secret-key layout it holds; the options then narrow the search.',
    )
    .argument('[file]', 'a .rsp or .kat file, or - for standard input')
    .addOption(new Option('--level <level>', 'writes 1 by default').choices(LEVELS.map(String)))
    .addOption(
      new Option('--version <version>', 'writes 5.1 by default').choices([
        '4.1',
        '4.2',
        '5.1',
        '5.2',
      ]),
    )
    .addOption(
      new Option('--scheme <name>', 'an earlier scheme')
        .choices(SCHEMES)
        .conflicts(['level', 'version']),
    )
    .addOption(new Option('--layout <layout>', 'of secret keys').choices(KEY_LAYOUTS))
    .option('--count <n>', 'how many records to write (100)', number)
    .option('--json', 'print the verdict on a file as JSON')
    .action(async (path: string | undefined, options: KatOptions) => {
      const subjects = await loadSubjects();
      if (path === undefined) write(subjects, options);
      else check(subjects, path, options);
    });
}
