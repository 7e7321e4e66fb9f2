import { expect, test, vi } from 'vitest';
import { mergeFailureRates } from '../../bindings/lab/index.ts';
import { lab, refusal } from './support.ts';

const RUN = { r: [587, 653], d: 15, t: 25, seed: 7, trials: 503, jobs: 0 };
const part = (index: number, count: number, changes = {}) =>
  lab.failureRates({ ...RUN, shard: { index, count }, ...changes });
const shards = (count: number, changes = {}) =>
  Promise.all(Array.from({ length: count }, (_, i) => part(i + 1, count, changes)));
const invalid = (message: RegExp) => refusal('INVALID_PARAMETER', message);

const whole = await lab.failureRates(RUN);
const seven = await shards(7);

test('shards, in any order and of any size, add up to the whole run', async () => {
  expect(whole.points[0].failures).toBeGreaterThan(50);
  expect(mergeFailureRates(seven.toReversed())).toEqual(whole);
  expect(mergeFailureRates([await part(1, 2), await part(4, 4), await part(3, 4)])).toEqual(whole);
  const fewer = await lab.failureRates({ ...RUN, trials: 3 });
  expect(mergeFailureRates(await shards(5, { trials: 3 }))).toEqual(fewer);
});

test('a default that is spelled out is the same decoder', async () => {
  const parts = [await part(1, 2), await part(2, 2, { decoder: 'bgf', iterations: 5, run: 0 })];
  expect(mergeFailureRates(parts)).toEqual(whole);
});

test('overlapping parts are named', async () => {
  const names = [...'abcdefgh'];
  expect(() => mergeFailureRates([...seven, seven[1]], { names })).toThrow(
    invalid(/^b and h overlap: both hold trials 71-142 at r = 587$/),
  );
  expect(() => mergeFailureRates([whole, seven[6]])).toThrow(invalid(/part 1 and part 2 overlap/));
});

test.each([
  [{ seed: 8 }, /part 2 has seed 8, but part 1 has 7/],
  [{ t: 18 }, /t 18/],
  [{ run: 5 }, /run 5/],
  [{ near: 'codeword', overlap: 3 }, /near 'codeword'/],
  [{ u: 2 }, /u 2/],
  [{ filter: 5 }, /filter 5/],
  [{ weak: 'II', weakness: 5 }, /weak 'II'/],
  [{ decoder: 'bg' }, /decoder bg, 9 steps .*, but part 1 has bgf, 7 steps/],
  [{ gap: 2 }, /decoder bgf \(gap 2\)/],
  [{ r: 587 }, /r 587, but part 1 has 587,653/],
  [{ trials: 504 }, /planned trials 504,504/],
])('a part run with %j is refused', async (changes, message) => {
  const parts = [await part(1, 2), await part(2, 2, changes)];
  expect(() => mergeFailureRates(parts)).toThrow(invalid(message));
});

test('missing and unfinished shards are named, and a partial merge can be finished', async () => {
  const onProgress = vi.fn();
  await part(2, 7, { onProgress });
  const parts = [onProgress.mock.calls[0][0].result, seven[2], seven[6]];
  const message = 'missing shards: 1,4-6 of 7; unfinished shards: 2 of 7';
  expect(() => mergeFailureRates(parts)).toThrow(message);

  const onMissing = vi.fn();
  const resume = mergeFailureRates(parts, { onMissing });
  expect([resume.complete, onMissing.mock.calls]).toEqual([false, [[message]]]);
  expect(() => mergeFailureRates([resume])).toThrow(/missing trials: 0-142,215-430 at r = 587;/);
  expect(await lab.failureRates({ ...RUN, resume })).toEqual(whole);
});

test.each([
  [{ seed: 8 }, /seed 7, but this run has 8/],
  [{ iterations: 6 }, /but this run has bgf \(iterations 6\)/],
  [{ trials: 502 }, /would drop/],
  [{ r: 587 }, /at r = 653 that this run would drop/],
  [{ shard: { index: 1, count: 2 } }, /would drop/],
])('a result is not resumed with %j', async (changes, message) => {
  await expect(lab.failureRates({ ...RUN, resume: whole, ...changes })).rejects.toThrow(
    invalid(message),
  );
});

test.each([
  [(result) => result.format++, /has format 3/],
  [(result) => delete result.experiment, /is not the result/],
  [(result) => delete result.experiment.seed, /damaged: seed/],
  [(result) => result.points.splice(0), /damaged: it has no points/],
  [(result) => result.points.push(null), /damaged: r/],
  [(result) => result.points[0].failures++, /damaged: counts at r = 587 do not add up/],
  [(result) => result.points[0].ranges.push([5, 6]), /damaged: a range's start/],
  [(result) => delete result.points[1].stepsNeeded, /damaged: stepsNeeded/],
])('a damaged result is refused: %s', (damage, message) => {
  const result = structuredClone(whole);
  damage(result);
  expect(() => mergeFailureRates([result])).toThrow(invalid(message));
});
