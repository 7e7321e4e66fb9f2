// The command line of npm run bench:browsers.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkChoice, checkInteger } from '../../bindings/runtime/options.ts';
import { ENGINE_NAMES } from '../engines/engines.ts';
import { GROUPS } from '../suite/results.ts';
import { checkReport } from './analysis.ts';

const ENGINES = ['node', ...ENGINE_NAMES];

export const USAGE = `npm run bench:browsers -- [options]
  --engine E       ${ENGINES.join(', ')}; may be repeated (all that are installed)
  --level N        1, 3 or 5; may be repeated (all three)
  --group G        ${GROUPS.join(', ')}; may be repeated (all)
  --quick          few samples, and all but the bike group at the lowest level only
  --passes N       turns of each contestant (30; 3 with --quick)
  --cold N         fresh tabs or processes for each cold figure (7; 1 with --quick)
  --best           show best times instead of medians, for a busy machine
  --no-native      do not build or run native liboqs
  --out FILE       write the report as JSON, and its chart beside it as SVG
  --docs           rewrite the figures and the chart of docs/using/browsers.md
  --compare FILE   flag regressions since an earlier report, with exit status 1
  --tolerance P    the slowdown in percent that --compare lets pass (15)`;

/** npm runs scripts at the package's root, and says where it was called. */
const userPath = (file: string) => resolve(process.env.INIT_CWD ?? '.', file);

function readReport(file: string) {
  try {
    return checkReport(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (error) {
    throw new Error(`cannot compare with ${file}: ${error.message}`);
  }
}

/** Checks everything before a long run starts. */
export function readOptions(args: string[]) {
  const list = (all) => ({ type: 'string', multiple: true, default: all.map(String) }) as const;
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const { values, tokens } = parseArgs({
    args,
    tokens: true,
    options: {
      engine: list([]),
      level: list([1, 3, 5]),
      group: list(GROUPS),
      quick: flag,
      passes: text,
      cold: text,
      best: flag,
      'no-native': flag,
      out: text,
      docs: flag,
      compare: text,
      tolerance: text,
      help: flag,
    },
  });
  const chosen = (option: string, all) => {
    for (const value of values[option]) checkChoice(`--${option}`, value, all.map(String));
    return all.filter((each) => values[option].includes(String(each)));
  };
  const count = (option: string, usual: number, min = 1) =>
    checkInteger(`--${option}`, Number(values[option] ?? usual), min, 10_000);

  const { quick = false } = values;
  const [engines, levels] = [chosen('engine', ENGINES), chosen('level', [1, 3, 5])];
  const out = values.out && userPath(values.out);
  if (out) accessSync(dirname(out), constants.W_OK);
  if (out && statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`--out must name a file, got the folder ${out}`);
  }
  const narrowing = ['engine', 'level', 'group', 'quick', 'no-native'];
  const given = tokens.find(({ name }) => narrowing.includes(name));
  if (values.docs && given) throw new Error(`--docs needs a whole run, got ${given.rawName}`);
  return {
    help: values.help,
    engines: engines.length > 0 ? engines : ENGINES,
    enginesRequired: engines.length > 0 || values.docs,
    native: !values['no-native'],
    statistic: values.best ? 'best' : 'median',
    out,
    docs: values.docs,
    baseline: values.compare && readReport(userPath(values.compare)),
    tolerance: count('tolerance', 15, 0) / 100,
    plan: {
      quick,
      levels,
      groups: chosen('group', GROUPS),
      passes: count('passes', quick ? 3 : 30),
      coldLevels: quick ? levels.slice(0, 1) : levels,
      coldRuns: count('cold', quick ? 1 : 7),
      settleMs: quick ? 200 : 500,
    },
  };
}
