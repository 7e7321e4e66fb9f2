import { expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { ACCUMULATED, accumulate, modelKems, ROUNDS } from '../support/accumulated.ts';
import { FULL } from '../support/effort.ts';
import { BACKENDS, SETS } from '../support/sets.ts';

test.each(BACKENDS)(`${ROUNDS} rounds on %s give the accumulated hash`, async (backend) => {
  const kems = await Promise.all(SETS.map((set) => loadBike({ ...set, backend })));
  expect(accumulate(kems, ROUNDS)).toBe(ACCUMULATED[ROUNDS]);
});

// The model takes three minutes over 10,000 rounds. Put that number here to derive their hash again.
const MODEL_ROUNDS = 120;

if (FULL) {
  test(`the accumulated hash of ${MODEL_ROUNDS} rounds is the model's`, () => {
    expect(accumulate(modelKems(), MODEL_ROUNDS)).toBe(ACCUMULATED[MODEL_ROUNDS]);
  });
}
