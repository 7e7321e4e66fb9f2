import { expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { ACCUMULATED, accumulate, modelKems, ROUNDS } from '../support/accumulated.ts';
import { FULL } from '../support/effort.ts';
import { BACKENDS, SETS } from '../support/sets.ts';

test.each(BACKENDS)(`${ROUNDS} rounds on %s give the accumulated hash`, async (backend) => {
  const kems = await Promise.all(SETS.map((set) => loadBike({ ...set, backend })));
  expect(accumulate(kems, ROUNDS)).toBe(ACCUMULATED[ROUNDS]);
});

if (FULL) {
  test("the accumulated hashes are the model's", () => {
    for (const [rounds, expected] of Object.entries(ACCUMULATED)) {
      expect(accumulate(modelKems(), Number(rounds))).toBe(expected);
    }
  });
}
