// The performance suite's own logic. No test here depends on how long anything takes.
import { loadBike } from 'bike-wasm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findEngine } from '../../bench/engines/engines.ts';
import { readOptions } from '../../bench/options.ts';
import { KNOWN_ANSWERS, KNOWN_INPUTS } from '../../bench/suite/known-answers.ts';
import { findResult, NATIVE, OURS, REVISION, WIDEST } from '../../bench/suite/results.ts';
import { runSuite } from '../../bench/suite/suite.ts';
import { concat, modelKem } from '../model/kem.ts';
import { digest, withBitFlipped } from '../support/bytes.ts';
import { ROOT } from '../support/package.ts';
import { SETS } from '../support/sets.ts';

test.each(SETS)(
  "the known answer of $version level $level is the model's",
  ({ level, version }) => {
    const model = modelKem(level, version);
    const key = model.keygen(KNOWN_INPUTS.seed);
    const { ciphertext, sharedSecret } = model.encapsulate(key.publicKey, KNOWN_INPUTS.m);
    const rejection = model.decapsulate(withBitFlipped(ciphertext, 0), key).sharedSecret;
    const all = concat(key.publicKey, ciphertext, sharedSecret, sharedSecret, rejection);
    expect(KNOWN_ANSWERS[version][level]).toBe(digest('sha256', all));
  },
);

test('a wrong answer stops the suite before anything is timed', async () => {
  const right = KNOWN_ANSWERS['5.2'][3];
  KNOWN_ANSWERS['5.2'][3] = right.replace(/./, 'x');
  onTestFinished(() => Object.assign(KNOWN_ANSWERS['5.2'], { 3: right }));
  const timeNative = vi.fn();
  const run = runSuite({ levels: [1], groups: ['bike'], passes: 1, natives: [timeNative] });
  await expect(run).rejects.toThrow('5.2 level 3 on simd128 gives a wrong known answer');
  expect(timeNative).not.toHaveBeenCalled();
});

test('each yardstick is timed under its own name, and the revision with our options', async () => {
  const native = (time: number) => async () => ({
    keygen: time,
    encapsulate: 2 * time,
    decapsulate: 4 * time,
  });
  const revision = { loadBike: vi.fn(loadBike) };
  const natives = [native(300), native(200)];
  const load = { version: '5.2' };
  const { results } = await runSuite({
    levels: [3],
    groups: ['bike'],
    passes: 1,
    load,
    natives,
    revision,
  });
  const rowsOf = (name) =>
    results.filter(({ subject }) => subject === name).map((r) => r.operation);
  expect(findResult(results, { subject: NATIVE, operation: 'exchange' }).best).toBe(2100);
  expect(findResult(results, { subject: WIDEST, operation: 'exchange' }).best).toBe(1400);
  expect(revision.loadBike).toHaveBeenCalledWith({ level: 3, version: '5.2' });
  expect(rowsOf(OURS)).toHaveLength(6);
  expect(rowsOf(REVISION)).toEqual(rowsOf(OURS));
});

test.each([
  ['--engine safari', 'Allowed choices are node, chromium, firefox, webkit'],
  ['--level 2', 'Allowed choices are 1, 3, 5'],
  ['--passes 0', 'must be an integer from 1'],
  ['--cold 1.5', 'must be an integer from 0'],
  ['--seconds soon', 'must be a number from 0'],
  ['--against no-such-branch', "git knows no commit named 'no-such-branch'"],
  ['--against --all', "git knows no commit named '--all'"],
  ['--out no-such-folder/report.json', 'no-such-folder'],
  [`--out ${ROOT}`, 'must name a file'],
  [`--compare ${ROOT}package.json`, 'not a report of format 1'],
  [`--compare ${ROOT}README.md`, 'not valid JSON'],
  ['--docs --quick', "'--docs' cannot be used with option '--quick'"],
  ['--docs --no-native', "'--docs' cannot be used with option '--no-native'"],
])('a wrong call is refused before the run (case %#)', (line, message) => {
  expect(() => readOptions('bench:browsers', line.split(/ (.*)/, 2))).toThrow(message);
});

test('a run does no more than it is asked to', () => {
  const read = (line: string) => readOptions('bench', line.split(' '));
  expect(read('--no-lab --seconds 10 --cold 31')).toMatchObject({
    ...{ engines: ['node'], native: true, memory: true, lab: false },
    plan: { levels: [1, 3, 5], groups: ['bike', 'cold'], seconds: 10, coldRuns: 31 },
  });
  expect(read('--group cold --level 5 --level 3')).toMatchObject({
    ...{ native: false, memory: false, lab: false },
    plan: { levels: [3, 5], groups: ['cold'], coldLevels: [3] },
  });
});

test('a missing browser is named, with the setting that finds it', () => {
  vi.stubEnv('BIKE_FIREFOX_DRIVER', `${ROOT}no-such-driver`);
  onTestFinished(vi.unstubAllEnvs);
  expect(findEngine('firefox').missing).toMatch(/BIKE_FIREFOX_DRIVER is .*no-such-driver, which/);
});
