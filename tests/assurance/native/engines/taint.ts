// Replays recorded calls in an engine under Valgrind, with inputs marked as undefined. Valgrind then
// reports each branch and address in the engine's machine code that depends on one of their bytes,
// whatever values those have. Reports have no symbols, so they are told apart by kind and counted.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import loadWabt from 'wabt';
import { seedFor } from '../../../support/bytes.ts';
import { type Call, save } from '../calls.ts';
import { build, succeed } from '../programs.ts';

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

const wabt = await loadWabt();
const controlsText = readFileSync(here('controls.wat'), 'utf8');
const CONTROLS = wabt.parseWat('controls.wat', controlsText).toBinary({}).buffer;
const CONTROL_NAMES = controlsText.match(/(?<=export ")\w+(?="\) \(param \$in)/g);

/** What preload.c looks for. */
const HEADER = Buffer.from('valgrind'.padEnd(16, '\0'));

export interface Run {
  /** One of TIERS. */
  tier;
  binary: Uint8Array;
  calls: Call[];
  /** Whether the public inputs are tainted too. */
  taintsPublic?: boolean;
  /** A change to make to the binary, and to the controls. */
  rewrite?: (bytes: Uint8Array) => Uint8Array;
}

/** Writes the script and all that it reads. The controls come before the calls. */
function writeScript(folder: string, run: Run) {
  const { tier, taintsPublic, rewrite = (bytes) => bytes } = run;
  const planned = (module: string, { name, args }, id: string) => ({
    module,
    name,
    resultPath: join(folder, `result ${id}`),
    args: args.map(({ value, bytes, isOutput, isSecret }, i) => {
      if (!bytes) return { value };
      const { length } = bytes;
      if (isOutput) return { length, isOutput, path: join(folder, `output ${id} ${i}`) };
      const taintedPath =
        (isSecret || taintsPublic) && save(folder, Buffer.concat([HEADER, bytes]));
      return { length, path: save(folder, bytes), taintedPath };
    }),
  });
  const [controls, binary] = [CONTROLS, run.binary].map((bytes) => save(folder, rewrite(bytes)));
  const args = [{ bytes: seedFor('control', 16), isSecret: true }];
  const calls = [
    ...CONTROL_NAMES.map((name) => planned(controls, { name, args }, name)),
    ...run.calls.map((call, i) => planned(binary, call, `${i}`)),
  ];
  const plan = { calls, counter: save(folder, HEADER), warmsUp: tier.warmsUp };

  const script = join(folder, 'replay.cjs');
  const preamble = `const plan = ${JSON.stringify(plan)};\nconst shell = ${tier.shell};\n`;
  writeFileSync(script, preamble + readFileSync(here('replay.cjs')));
  return { script, planned: calls.slice(CONTROL_NAMES.length) };
}

/** Runs the script behind `launcher`, and gives what `read` makes of all that it printed and wrote. */
async function replay<T>(run: Run, launcher: string[], flags: string[], env, read) {
  const folder = mkdtempSync(join(tmpdir(), 'bike-wasm-'));
  try {
    const { script, planned } = writeScript(folder, run);
    const command = [...launcher, ...run.tier.command, ...run.tier.flags, ...flags, script];
    const { output, log } = await succeed(command, env);
    return read(`${log}\n${output}`, planned) as T;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What the engine says of its compilers during this run. It needs no Valgrind. */
export const compilerLog = (run: Run) =>
  replay<string>(run, [], run.tier.logging, {}, (log) => log);

function gaveRecordedResults(call: Call, { args, resultPath }) {
  const same = ({ bytes, isOutput }, i) => !isOutput || readFileSync(args[i].path).equals(bytes);
  return readFileSync(resultPath).readInt32LE() === (call.result ?? 0) && call.args.every(same);
}

/**
 * Asserts that each call gives its recorded results, and causes one report for each verdict that it
 * takes and no other. A verdict cannot be taken without a branch, so none is left for a leak.
 * Returns the names of the controls that were flagged.
 */
export async function expectOnlyVerdicts(run: Run, { allowsShifts }) {
  const valgrind = [
    ...['valgrind', '--quiet', '--sigill-diagnostics=yes', '--num-callers=2'],
    ...['--smc-check=all-non-file', '--error-limit=no'],
    ...(run.tier.valgrindFlags ?? []),
    ...(allowsShifts ? [`--suppressions=${here('shifts.supp')}`] : []),
  ];
  const env = { LD_PRELOAD: await build('preload.so') };
  return replay<string[]>(run, valgrind, [], env, (log: string, planned) => {
    const results = JSON.parse(/^results (.*)/m.exec(log)[1]);
    const controls = results.splice(0, CONTROL_NAMES.length);
    const found = run.calls.map((call, i) => ({
      call: call.label,
      ...results[i],
      isRight: gaveRecordedResults(call, planned[i]),
    }));
    const expected = run.calls.map(({ label, verdicts, args }) => ({
      call: label,
      reports: verdicts.secret + (run.taintsPublic ? verdicts.public : 0),
      // A refused call leaves its outputs zero, and the hash of no bytes is a constant.
      outputsTainted:
        args.some(({ isOutput, bytes }) => isOutput && bytes.some(Boolean)) &&
        args.some(({ isOutput, bytes }) => !isOutput && bytes?.length > 0),
      isRight: true,
    }));
    expect(found, log.replace(/^results .*/m, '')).toEqual(expected);
    return CONTROL_NAMES.filter((_, i) => controls[i].reports > 0);
  });
}
