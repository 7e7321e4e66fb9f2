// What is made of a benchmark's figures: tables, comparisons and the docs.
import { expect, test, vi } from 'vitest';
import { ENGINE_NAMES } from '../../bench/engines/engines.ts';
import { PAGES, RECORD, withFigures } from '../../bench/report/output.ts';
import { compareReports, findRegressions } from '../../bench/report/regressions.ts';
import { checkReport } from '../../bench/report/report.ts';
import { formatReport } from '../../bench/report/tables.ts';
import { NATIVE, OURS, REVISION, WIDEST, YARDSTICKS } from '../../bench/suite/results.ts';
import { readDoc } from '../support/docs.ts';

/** An engine whose level-1 exchanges took these times, by subject. */
function engine(name: string, times: Record<string, number>, changes = {}) {
  const results = Object.entries(times).map(([subject, time]) => ({
    group: [OURS, ...YARDSTICKS].includes(subject) ? 'bike' : 'rivals',
    ...{ subject, level: 1, operation: 'exchange' },
    ...{ best: 0.9 * time, median: time, spread: 10, samples: 9 },
    ...(subject === OURS && changes),
  }));
  return { name, version: '1', knownAnswers: [], skipped: [], results };
}

test('the tables give each engine its own ratio, and name winners and missed targets', () => {
  const engines = [
    engine('node', {
      [OURS]: 800,
      [NATIVE]: 1000,
      [WIDEST]: 640,
      [REVISION]: 1600,
      Quick: 200,
      Slow: 8000,
    }),
    engine('firefox', { [OURS]: 1800, [NATIVE]: 2000, Quick: 900 }),
    engine('webkit', { [OURS]: 1200, [NATIVE]: 1000 }),
  ];
  const missing = [{ name: 'chromium', reason: 'no driver' }];
  const names = { peer: 'liboqs (AVX2)', widestPeer: 'liboqs (AVX-512)', plan: { against: 'abc' } };
  const lines = formatReport({ ...names, engines, missing }, 'median')
    .replace(/ +/g, ' ')
    .split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      '| L1 BIKE: exchange | 800 (10) | 1800 (10) | 1200 (10) |',
      '| L1 exchange | 0.80 | 0.90 | 1.20 |',
      '| Node, µs: median | Ours | AVX2 | Ratio | AVX-512 | Ratio | abc | Ratio |',
      '| L1 exchange | 800.0 | 1000.0 | 0.80 | 640.0 | 1.25 | 1600.0 | 0.50 |',
      '| L1 Quick | 4.0× faster | 2.0× faster | |',
      '| L1 Slow | 10× slower | | |',
      "| L1 exchange / Node's ≤ 1.25 | | 1.13 met | 1.50 MISSED |",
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
  ['drops a suspect that is fast again', 3, 1000, { reruns: 1, flagged: 0 }],
  ['flags a suspect that stays slow', 3, 1400, { reruns: 1, flagged: 1 }],
  ['is not run after a whole one', 15, 1000, { reruns: 0, flagged: 1 }],
])('a second run %s', async (_, passes, secondTime, expected) => {
  const plan = { passes, levels: [1, 3], groups: ['bike', 'rivals'] };
  const run = (time: number) => ({
    plan,
    engines: [engine('node', { [OURS]: 1000 }), engine('webkit', { [OURS]: time })],
  });
  const measure = vi.fn(async () => run(secondTime));
  const { regressions } = await findRegressions(run(1000), run(1400), 0.15, measure);
  const rerun = [['webkit'], { passes: 15, levels: [1], groups: ['bike'] }];
  expect(measure.mock.calls).toEqual(Array(expected.reruns).fill(rerun));
  expect(regressions).toHaveLength(expected.flagged);
});

test('a stored report of format 1 is compared under the names that it gave its results', () => {
  // Two results of docs/using/browsers.json as version 0.1.0 shipped it.
  const stored = `{"format":1,"engines":[{"name":"node","results":[
    {"group":"bike","subject":"BIKE","level":1,"operation":"keygen",
      "best":197.946,"median":204.511,"spread":12.218,"samples":120},
    {"group":"bike","subject":"BIKE","level":1,"operation":"encapsulate",
      "best":44.454,"median":47.099,"spread":2.471,"samples":120}]}]}`;
  const now = {
    engines: [engine('node', { [OURS]: 409.022 }, { operation: 'keygen', best: 400 })],
  };
  const { regressions } = compareReports(checkReport(JSON.parse(stored)), now, 0.15);
  expect(regressions).toMatchObject([{ operation: 'keygen', slowdown: 2 }]);
});

test.each([{ group: 'BIKE' }, { best: '900' }])('a report with %o is refused', (changes) => {
  const report = { format: 1, engines: [engine('node', { [OURS]: 1000 }, changes)] };
  expect(() => checkReport(report)).toThrow('a known group and numeric times');
});

test.each(PAGES)('the figures of %s are those of the recorded run', (name) => {
  const report = checkReport(JSON.parse(readDoc(RECORD)));
  expect(report.engines.map(({ name }) => name)).toEqual(['node', ...ENGINE_NAMES]);
  expect(readDoc(name)).toBe(withFigures(readDoc(name), report));
});
