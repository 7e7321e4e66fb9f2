/** The command line of `npm run bench` and `npm run bench:browsers`, which differ in defaults only. */
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Backend, LEVELS, VERSIONS, type Version } from 'bike-wasm';
import { Command, InvalidArgumentError, Option } from 'commander';
import { resolveRevision } from './builds.ts';
import { ENGINE_NAMES } from './engines/engines.ts';
import { checkReport, FULL_PASSES, type Plan, type Report } from './report/report.ts';
import { GROUPS, type Statistic } from './suite/results.ts';

const ENGINES = ['node', ...ENGINE_NAMES] as const;
/** The last two are no part of the suite: they are measured once, in Node. */
const PARTS = [...GROUPS, 'memory', 'lab'] as const;

const DEFAULTS = {
  bench: {
    engines: ['node'],
    parts: ['bike', 'cold', 'memory', 'lab'],
    statistic: 'best',
    seconds: 3,
    cold: 15,
  },
  'bench:browsers': {
    engines: ENGINES,
    parts: [...GROUPS, 'memory'],
    statistic: 'median',
    seconds: 0,
    cold: 7,
  },
} as const;
export type Script = keyof typeof DEFAULTS;

/** npm runs scripts at the package's root, and says where it was called. */
const userPath = (file: string) => resolve(process.env.INIT_CWD ?? '.', file);

function writablePath(file: string): string {
  const path = userPath(file);
  accessSync(dirname(path), constants.W_OK);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error('It must name a file, and not a folder.');
  }
  return path;
}

const readReport = (file: string) =>
  checkReport(JSON.parse(new TextDecoder().decode(readFileSync(userPath(file)))));

/** Has commander report what `read` throws, under the option's name. */
const checked =
  <T>(read: (text: string) => T) =>
  (text: string) => {
    try {
      return read(text);
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };

const numberFrom = (min: number, kind: 'an integer' | 'a number') => (text: string) => {
  const value = text.trim() ? Number(text) : Number.NaN;
  if (value >= min && value <= 10_000 && (kind === 'a number' || value % 1 === 0)) return value;
  throw new InvalidArgumentError(`It must be ${kind} from ${min} to 10000.`);
};

interface Flags {
  engine?: string[];
  level?: string[];
  group?: string[];
  against?: string;
  version?: Version;
  backend?: Backend;
  quick?: true;
  passes?: number;
  seconds?: number;
  cold?: number;
  best?: true;
  median?: true;
  native: boolean;
  lab: boolean;
  json?: true;
  out?: string;
  docs?: true;
  compare?: Report;
  tolerance: number;
}

function commandFor(script: Script): Command {
  const { engines, parts, seconds, cold } = DEFAULTS[script];
  const choice = (flags: string, text: string, all: readonly (string | number)[]) =>
    new Option(flags, text).choices(all.map(String));
  const narrowing = ['engine', 'level', 'group', 'quick', 'native', 'version', 'backend'];
  const docs = new Option('--docs', 'rewrite the figures and the chart of the docs');
  return new Command(`npm run ${script} --`)
    .addOption(choice('--engine <names...>', `in place of ${engines.join(', ')}`, ENGINES))
    .addOption(choice('--level <levels...>', 'only these', LEVELS))
    .addOption(choice('--group <names...>', `in place of ${parts.join(', ')}`, PARTS))
    .option('--against <revision>', 'also race this git revision', checked(resolveRevision))
    .addOption(choice('--version <version>', 'of BIKE; liboqs has only 5.1', VERSIONS))
    .addOption(choice('--backend <name>', 'in place of the fastest', ['simd128', 'scalar']))
    .option('--quick', 'few samples, and above the lowest level only the bike group')
    .option(
      '--passes <n>',
      `least turns of each contestant (${FULL_PASSES})`,
      numberFrom(1, 'an integer'),
    )
    .option('--seconds <s>', `least time for each level (${seconds})`, numberFrom(0, 'a number'))
    .option(
      '--cold <n>',
      `fresh processes or tabs for a figure (${cold})`,
      numberFrom(0, 'an integer'),
    )
    .option('--best', 'show best times, which a busy machine disturbs less')
    .addOption(new Option('--median', 'show median times').conflicts('best'))
    .option('--no-native', 'do not build or run native liboqs')
    .option('--no-lab', 'leave out the lab group')
    .option('--json', 'print the report as JSON')
    .option('--out <file>', 'write the report, and its chart beside it', checked(writablePath))
    .addOption(docs.conflicts(narrowing).hideHelp(script === 'bench'))
    .option('--compare <file>', 'flag regressions since this report', checked(readReport))
    .option('--tolerance <percent>', 'the slowdown to let pass', numberFrom(0, 'a number'), 15)
    .configureOutput({ outputError() {} })
    .exitOverride();
}

/** Checks everything before a long run starts. A wrong call throws a `CommanderError`. */
export function readOptions(script: Script, args: string[]) {
  const command = commandFor(script).parse(args, { from: 'user' });
  const flags = command.opts<Flags>();
  if (flags.docs && script === 'bench') command.error('error: --docs is for bench:browsers');

  const usual = DEFAULTS[script];
  const chosen = <T>(all: readonly T[], given: string[] | undefined, otherwise: readonly T[]) =>
    given ? all.filter((each) => given.includes(String(each))) : otherwise;
  const parts = chosen(PARTS, flags.group, usual.parts);
  const levels = chosen(LEVELS, flags.level, LEVELS);
  const { quick = false, against, version, backend } = flags;
  const plan: Plan = {
    quick,
    levels,
    groups: GROUPS.filter((group) => parts.includes(group)),
    passes: flags.passes ?? (quick ? 3 : FULL_PASSES),
    seconds: flags.seconds ?? (quick ? 0 : usual.seconds),
    load: { version, backend },
    against,
    coldLevels: quick || script === 'bench' ? levels.slice(0, 1) : levels,
    coldRuns: flags.cold ?? (quick ? 1 : usual.cold),
  };
  const statistic: Statistic = flags.best ? 'best' : flags.median ? 'median' : usual.statistic;
  const lab = flags.lab && parts.includes('lab');
  return {
    plan,
    engines: chosen(ENGINES, flags.engine, usual.engines),
    enginesRequired: Boolean(flags.engine || flags.docs),
    native: flags.native && (lab || parts.includes('bike')),
    memory: parts.includes('memory'),
    lab,
    statistic,
    json: flags.json,
    out: flags.out,
    docs: flags.docs,
    baseline: flags.compare,
    tolerance: flags.tolerance / 100,
  };
}

export type Options = ReturnType<typeof readOptions>;
