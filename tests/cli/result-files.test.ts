import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeFailureRates } from '../../bindings/lab/index.ts';
import { lab } from '../lab/support.ts';
import { holds, outcomeOf } from '../support/properties.ts';

const RUN = { r: [587, 653], d: 15, t: 25, seed: 7, trials: 60, jobs: 0 };
const saved = (result) => JSON.parse(JSON.stringify(result));
const shard = async (index: number, count: number) =>
  saved(await lab.failureRates({ ...RUN, shard: { index, count } }));

const whole = saved(await lab.failureRates(RUN));
const halves = [await shard(1, 2), await shard(2, 2)];

test('any number of saved shards, merged in any order and in two stages, give the whole run', () => {
  const orders = fc.integer({ min: 2, max: 9 }).chain((count) => {
    const indices = Array.from({ length: count }, (_, i) => i + 1);
    return fc.shuffledSubarray(indices, { minLength: count });
  });
  const property = fc.asyncProperty(orders, fc.nat(), async (order, split) => {
    const parts = await Promise.all(order.map((index) => shard(index, order.length)));
    const early = parts.splice(0, 1 + (split % order.length));
    const partial = saved(mergeFailureRates(early, { onMissing() {} }));
    expect(saved(mergeFailureRates([...parts, partial]))).toEqual(whole);
  });
  return holds(property, 15);
});

/** The keys that lead to each value inside an object. */
const pathsIn = (value): string[][] =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);

const countsOf = ({ points }) => points.map(({ r, trials, failures }) => [r, trials, failures]);

test('a file with any one value changed or lost is refused, or still gives the true counts', () => {
  const replacement = fc.oneof(
    fc.jsonValue(),
    fc.integer({ min: -1, max: 61 }),
    fc.constant(undefined),
  );
  const path = fc.constantFrom(...pathsIn(halves[0]));
  const codes = new Set();
  const property = fc.property(path, replacement, fc.boolean(), (path, replacement, first) => {
    const damaged = structuredClone(halves[0]);
    path.slice(0, -1).reduce((inner, key) => inner[key], damaged)[path.at(-1)] = replacement;
    const parts = [saved(damaged), halves[1]];
    const { value, code } = outcomeOf(() => mergeFailureRates(first ? parts : parts.toReversed()));
    codes.add(code);
    if (!code) expect(countsOf(value)).toEqual(countsOf(whole));
  });
  holds(property, 1500);
  expect(codes).toEqual(new Set([undefined, 'INVALID_PARAMETER']));
});

test('any other JSON is refused', () => {
  const lookalike = fc.dictionary(fc.constantFrom(...Object.keys(whole)), fc.jsonValue());
  const file = fc.oneof(
    fc.jsonValue(),
    lookalike.map((fields) => ({ ...fields, format: 1 })),
  );
  const property = fc.property(file, (file) => {
    expect(outcomeOf(() => mergeFailureRates([file]))).toEqual({ code: 'INVALID_PARAMETER' });
  });
  holds(property, 200);
});
