import { expect, test } from 'vitest';
import { readExtra } from '../support/vectors.ts';
import { FORGERY_ANSWERS, fingerprintsOf, KNOWN_ANSWERS } from './schemes-answers.ts';

const sets = ['round1', 'round2', 'v41', 'v42'].flatMap((file) => readExtra(file).sets);
const recordsOf = (wanted: string) => sets.find(({ name }) => name === wanted).digests;

test('the committed fingerprints of the earlier schemes are those of the outside files', () => {
  const outside = Object.fromEntries(sets.map((set) => [set.name, fingerprintsOf(set.digests)]));
  for (const level of [1, 3]) {
    const secrets = recordsOf(`BIKE1-L${level}-CPA`);
    const records = recordsOf(`BIKE2-L${level}`).map((each, i) => ({ ...each, ss: secrets[i].ss }));
    outside[`BIKE2-L${level}-CPA`] = fingerprintsOf(records);
  }
  expect(KNOWN_ANSWERS).toEqual(outside);
});

test('so are their answers to a forgery', () => {
  const answers = sets.map((set) => [set.name, set.count0_first_ct_bit_flipped_ss]);
  expect(FORGERY_ANSWERS).toEqual(Object.fromEntries(answers.filter(([, ss]) => ss !== undefined)));
});
