// The performance suite's own logic. No test here depends on how long anything takes.
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkReport, compareReports } from '../../bench/browsers/analysis.ts';
import { readOptions } from '../../bench/browsers/options.ts';
import { withFigures } from '../../bench/browsers/output.ts';
import { formatReport } from '../../bench/browsers/tables.ts';
import { ENGINE_NAMES, findEngine } from '../../bench/engines/engines.ts';
import { KNOWN_ANSWERS, KNOWN_INPUTS } from '../../bench/suite/known-answers.ts';
import { NATIVE, OURS } from '../../bench/suite/results.ts';
import { runSuite } from '../../bench/suite/suite.ts';
import { concat, modelKem } from '../model/kem.ts';
import { digest, withBitFlipped } from '../support/bytes.ts';
import { readDoc } from '../support/docs.ts';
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
  const run = runSuite({ levels: [1], groups: ['bike'], passes: 1, timeNative });
  await expect(run).rejects.toThrow('5.2 level 3 on simd128 gives a wrong known answer');
  expect(timeNative).not.toHaveBeenCalled();
});

/** An engine whose level-1 exchanges took these times, by subject. */
function engine(name: string, times: Record<string, number>, changes = {}) {
  const results = Object.entries(times).map(([subject, time]) => ({
    group: [OURS, NATIVE].includes(subject) ? 'bike' : 'rivals',
    ...{ subject, level: 1, operation: 'exchange' },
    ...{ best: 0.9 * time, median: time, spread: 10, samples: 9 },
    ...(subject === OURS && changes),
  }));
  return { name, version: '1', knownAnswers: [], skipped: [], results };
}

test('the tables give each engine its own ratio, and name winners and missed targets', () => {
  const engines = [
    engine('node', { [OURS]: 800, [NATIVE]: 1000, Quick: 200, Slow: 8000 }),
    engine('firefox', { [OURS]: 1800, [NATIVE]: 2000, Quick: 900 }),
    engine('webkit', { [OURS]: 1200, [NATIVE]: 1000 }),
  ];
  const missing = [{ name: 'chromium', reason: 'no driver' }];
  const lines = formatReport({ engines, missing }, 'median').replace(/ +/g, ' ').split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      '| L1 BIKE: exchange | 800 (10) | 1800 (10) | 1200 (10) |',
      '| L1 exchange | 0.80 | 0.90 | 1.20 |',
      '| L1 Quick | 4.0× faster | 2.0× faster | |',
      '| L1 Slow | 10× slower | | |',
      "| L1 exchange / Node's ≤ 1.3 | | 1.13 met | 1.50 MISSED |",
      'chromium is missing: no driver',
    ]),
  );
});

test.each([
  ['we are 30% slower', { [OURS]: 1300, [NATIVE]: 1000 }, {}, 1],
  ['the same, without native figures', { [OURS]: 1300 }, {}, 1],
  ['we are 10% slower', { [OURS]: 1100, [NATIVE]: 1000 }, {}, 0],
  ['the whole machine is slower', { [OURS]: 2000, [NATIVE]: 2000 }, {}, 0],
  ['only the median is slower', { [OURS]: 1300, [NATIVE]: 1000 }, { best: 900 }, 0],
  ['the change is within the spread', { [OURS]: 1300, [NATIVE]: 1000 }, { spread: 400 }, 0],
  ['there is only one sample', { [OURS]: 1300, [NATIVE]: 1000 }, { samples: 1 }, 0],
  ['a rival is slower', { [OURS]: 1000, [NATIVE]: 1000, Rival: 9000 }, {}, 0],
])('comparing reports when %s', (_, times, changes, count) => {
  const before = { engines: [engine('firefox', { [OURS]: 1000, [NATIVE]: 1000, Rival: 100 })] };
  const after = { engines: [engine('firefox', times, changes), engine('webkit', times)] };
  const { compared, regressions } = compareReports(before, after, 0.15);
  expect([compared, regressions.length]).toEqual([1, count]);
});

test.each([
  ['--engine safari', "--engine must be one of 'node', 'chromium', 'firefox', 'webkit'"],
  ['--level 2', "--level must be one of '1', '3', '5', got '2'"],
  ['--passes 0', '--passes must be an integer from 1'],
  ['--out no-such-folder/report.json', 'no-such-folder'],
  [`--out ${ROOT}`, 'must name a file'],
  [`--compare ${ROOT}package.json`, 'not a report of format 1'],
  [`--compare ${ROOT}README.md`, 'cannot compare with'],
  ['--docs --quick', '--docs needs a whole run, got --quick'],
])('a wrong call is refused before the run (case %#)', (line, message) => {
  expect(() => readOptions(line.split(/ (.*)/, 2))).toThrow(message);
});

test('a missing browser is named, with the setting that finds it', () => {
  vi.stubEnv('BIKE_FIREFOX_DRIVER', `${ROOT}no-such-driver`);
  onTestFinished(vi.unstubAllEnvs);
  expect(findEngine('firefox').missing).toMatch(/BIKE_FIREFOX_DRIVER is .*no-such-driver, which/);
});

test("the docs' figures are those of the recorded run", () => {
  const page = readDoc('docs/using/browsers.md');
  const report = checkReport(JSON.parse(readDoc('docs/using/browsers.json')));
  expect(report.engines.map(({ name }) => name)).toEqual(['node', ...ENGINE_NAMES]);
  expect(page).toBe(withFigures(page, report));
});
