// Simulations decode on the fast counters and `decode` on the KEM's. They must take the same steps.
import { expect, test } from 'vitest';
import { DECODERS, loadLab } from '../../bindings/lab/index.ts';
import { effort } from '../support/effort.ts';
import { lab } from './support.ts';

const scalar = await loadLab({ backend: 'scalar' });

const MIXED = [
  { kind: 'mark', threshold: { rule: 'maximum', margin: 1 }, gap: 2 },
  { kind: 'random', threshold: { rule: 'exact' } },
  { kind: 'gray', threshold: { rule: 'maximum', margin: 3 } },
  { kind: 'pick', threshold: { rule: 'binomial' } },
  { kind: 'backflip', threshold: { rule: 'maximum', margin: 9 } },
  { kind: 'random', threshold: { rule: 'maximum' }, restart: true },
  ...Array(4).fill({ kind: 'sweep', threshold: { rule: 'exact' } }),
];

// Few planes and many, an even d, and syndromes with noise.
const CODES = [
  { r: 587, d: 15, t: 22 },
  { r: 587, d: 16, t: 16, u: 8 },
  { r: 131, d: 6, t: 5 },
  { r: 3001, d: 130, t: 16 },
];

test.each([...DECODERS, MIXED].map((decoder) => [decoder]))(
  '%j ends alike on both',
  async (decoder) => {
    const trials = effort(25, 500);
    for (const { r, d, t, u = 0 } of CODES) {
      const expected = { failures: 0, stepsNeeded: {} };
      for (let trial = 0; trial < trials; trial++) {
        const [key, error] = [lab.randomKey({ r, d, trial }), lab.randomError({ r, t, trial })];
        const noise = lab.randomPolynomial({ r, weight: u, trial });
        const syndrome = lab.add({ r, a: lab.syndrome({ r, ...key, error }), b: noise });
        const { error: estimate, steps } = lab.decode({
          r,
          ...key,
          syndrome,
          t,
          u,
          decoder,
          trial,
        });
        if (estimate.join() !== error.join()) expected.failures++;
        else expected.stepsNeeded[steps.length] = (expected.stepsNeeded[steps.length] ?? 0) + 1;
      }
      for (const backend of [lab, scalar]) {
        const { points } = await backend.failureRates({ r, d, t, u, decoder, trials, jobs: 0 });
        const [{ failures, stepsNeeded }] = points;
        const needed = Object.fromEntries(
          [...stepsNeeded.entries()].filter(([, count]) => count > 0),
        );
        expect({ failures, stepsNeeded: needed }, `r = ${r}, d = ${d}`).toEqual(expected);
      }
    }
  },
);
