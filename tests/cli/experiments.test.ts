import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { lab } from '../lab/support.ts';
import { cli, cliJson, read, write } from './support.ts';

const RUN = 'dfr --d 15 --t 25 --seed 7';
const OPTIONS = { d: 15, t: 25, seed: 7, jobs: 0 };
const dots = (name: string) => [...parseHTML(read(name)).document.querySelectorAll('circle')];
const linesOf = (name: string) =>
  read(name)
    .split('\n')
    .filter(Boolean)
    .map((l) => JSON.parse(l));

test.concurrent.each([
  ['--u 5 --filter 4', { u: 5, filter: 4 }],
  ['--weak II --weakness 6 --keep-failures 2', { weak: 'II', weakness: 6, keepFailures: 2 }],
  ['--near 2n --overlap 4,6 8', { near: '2n', overlap: [4, 6, 8] }],
])('%s is the option of the library', async (flags, options) => {
  expect(await cliJson(`${RUN} --r 587 --trials 100 ${flags}`)).toEqual(
    await lab.failureRates({ ...OPTIONS, r: 587, trials: 100, ...options }),
  );
});

test('splitting is saved, shown and plotted, and its shards merge', async () => {
  const line = `${RUN} --r 701 757 --method splitting --runs 6 --population 50 --moves 3`;
  const effort = { method: 'splitting', runs: 6, population: 50, moves: 3 };
  const whole = await lab.failureRates({ ...OPTIONS, r: [701, 757], ...effort });
  await Promise.all([1, 2].map((i) => cli(`${line} --shard ${i}/2 --out split${i}.json`)));
  const { stdout } = await cli('merge split1.json split2.json --out split.json --plot split.svg');
  expect(JSON.parse(read('split.json'))).toEqual(whole);
  const { rate, interval, lowerBound } = whole.points[1];
  const [log, low, high, bound] = [rate, ...interval, lowerBound].map((x) =>
    Math.log2(x).toFixed(1),
  );
  expect(stdout).toMatch(new RegExp(`757 +6 .* ${log} +${low} to ${high} +${bound}\n`));
  expect(dots('split.svg')).toHaveLength(2);
});

test('a saved failure can be the fixed key of another run', async () => {
  const { stderr } = await cli(`${RUN} --r 587 --trials 200 --save-failures bad.jsonl`);
  const result = await lab.failureRates({ ...OPTIONS, r: 587, trials: 200, keepFailures: 200 });
  expect([stderr, linesOf('bad.jsonl')]).toEqual(['', [...lab.failingInstances(result)]]);
  expect(linesOf('bad.jsonl')).toHaveLength(result.points[0].failures);

  const [first] = linesOf('bad.jsonl');
  write('key.json', JSON.stringify(first));
  const { experiment } = await cliJson('dfr --r 587 --t 25 --trials 10 --key key.json');
  expect(experiment).toMatchObject({ d: 15, h0: first.h0, h1: first.h1 });
});

test('it says when it saves only some failures, and saves none over a result', async () => {
  const line = `${RUN} --r 587 --trials 200 --save-failures`;
  expect((await cli(`${line} few.jsonl --keep-failures 3`)).stderr).toMatch(/holds 3 of \d+/);
  expect(await cli(`${line} few.json`)).toMatchObject({ status: 2, stdout: '' });
  write('no-key.json', '[1, 2]');
  expect((await cli(`${RUN} --r 587 --key no-key.json`)).stderr).toMatch(/must hold a key/);
});

test('a sweep is plotted against the overlap, and not beside a curve', async () => {
  const sweep = '--near near-codeword --overlap 2 4 8 --out sweep.json --plot sweep.svg';
  await cli(`${RUN} --r 587 --trials 100 ${sweep}`);
  const [a, b, c] = dots('sweep.svg').map((dot) => Number(dot.getAttribute('cx')));
  expect((b - a) / (c - a)).toBeCloseTo(1 / 3);
  write('curve.json', JSON.stringify(await lab.failureRates({ ...OPTIONS, r: 587, trials: 9 })));
  expect(await cli('plot sweep.json curve.json --out both.svg')).toMatchObject({ status: 1 });
});

test('the text shows the rate at --at, and the failures after each iteration', async () => {
  const { stdout } = await cli(`${RUN} --r 523 653 --trials 2000 --at 1019`);
  const result = await lab.failureRates({ ...OPTIONS, r: [523, 653], trials: 2000, at: 1019 });
  expect(stdout).toContain(`at r = 1019: 2^${result.extrapolations[0].at.log2Rate.toFixed(1)} (`);
  const { failures } = result.points[1].afterIteration[3];
  expect(stdout).toMatch(new RegExp(`after each iteration.* r = 653\n(.*\n){3} +4 +${failures} `));
});
