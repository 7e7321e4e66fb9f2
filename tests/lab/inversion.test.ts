import { describe, expect, test } from 'vitest';
import { CHAIN_METHODS, INVERSION_METHODS, loadLab } from '../../bindings/lab/index.ts';
import { decode, encode, invert, multiply, toPositions } from '../model/ring.ts';
import { effort } from '../support/effort.ts';
import { lab, refusal } from './support.ts';

/** Drucker, Gueron and Kostic: Fast polynomial inversion, Table 2. */
const FAST_INVERSION_PRIMES = [
  12323, 11779, 12347, 11789, 11821, 11933, 12149, 12157, 25603, 24659, 24677, 24733, 24821, 25453,
  24547, 24533, 24509,
];

/** Table 1 of the comparison of inversions: multiplications of Itoh-Tsujii, CEA, TYT and SAC. */
const COMPARISON = [
  [10499, 16, 20, 16, 16],
  [12323, 16, 19, 16, 16],
  [24781, 20, 22, 18, 19],
  [27067, 22, 20, 21, 20],
  [24659, 18, 19, 18, 18],
  [27581, 24, 22, 21, 20],
  [40973, 19, 22, 18, 18],
];

/** The inverse as a BigInt, or the code of the error. */
function outcome(options, using = lab) {
  try {
    return decode(using.invert(options).inverse);
  } catch (error) {
    return error.code;
  }
}

describe.each(INVERSION_METHODS)('%s', (method) => {
  // 2 is not a primitive root of 7, so there some polynomials of odd weight have no inverse.
  test.each(effort([3, 5, 7, 11], [3, 5, 7, 11, 13, 17]))(
    'is right for every input at r = %i',
    (r) => {
      const inputs = Array.from({ length: 2 ** r }, (_, a) => BigInt(a));
      expect(inputs.map((a) => outcome({ r, polynomial: encode(r, a), method }))).toEqual(
        inputs.map((a) => invert(r, a) ?? 'NOT_INVERTIBLE'),
      );
    },
  );

  test('agrees with Euclid around the sizes of words and vectors, on both builds', async () => {
    const scalar = await loadLab({ backend: 'scalar' });
    for (const r of [31, 61, 67, 127, 131, 191, 193, 257, 383, 1021, 1031, 2053, 4099, 8191]) {
      for (const trial of [0, 1]) {
        const polynomial = lab.randomPolynomial({ r, trial });
        const expected = invert(r, decode(polynomial)) ?? 'NOT_INVERTIBLE';
        expect(outcome({ r, polynomial, method }), `r = ${r}`).toBe(expected);
        expect(outcome({ r, polynomial, method }, scalar), `scalar, r = ${r}`).toBe(expected);
      }
    }
  });

  test('refuses zero, an even weight and all-ones at level 1', () => {
    const r = 12323;
    for (const polynomial of [[], [5, 77], Array.from({ length: r }, (_, i) => i)]) {
      expect(() => lab.invert({ r, polynomial, method })).toThrow(refusal('NOT_INVERTIBLE'));
      expect(() => lab.inversionSteps({ r, polynomial, method })).toThrow(
        refusal('NOT_INVERTIBLE'),
      );
    }
  });
});

const LARGE_PRIMES = new Set([...FAST_INVERSION_PRIMES, ...COMPARISON.map(([r]) => r), 65521]);

test.each([...LARGE_PRIMES])(
  'all methods give one inverse, which multiplies back, at r = %i',
  (r) => {
    for (const weight of [71, undefined]) {
      const polynomial = lab.randomPolynomial({ r, weight, seed: r });
      const [first, ...others] = INVERSION_METHODS.map((method) =>
        outcome({ r, polynomial, method }),
      );
      expect(multiply(r, first, decode(polynomial))).toBe(1n);
      expect(others).toEqual(others.map(() => first));
    }
  },
);

test.each(COMPARISON)('multiplications at r = %i meet the published counts', (r, iti, ...rest) => {
  const polynomial = lab.randomPolynomial({ r, weight: 71 });
  const [ours, ...variants] = CHAIN_METHODS.map(
    (method) => lab.invert({ r, polynomial, method }).counts.multiplications,
  );
  expect(ours).toBe(iti);
  for (const [i, count] of variants.entries()) expect(count).toBeLessThanOrEqual(rest[i]);
});

describe('settings change the work and not the result', () => {
  const r = 1019;
  const polynomial = lab.randomPolynomial({ r });
  const inverse = encode(r, invert(r, decode(polynomial)));

  test.each(['on-the-fly', 'precomputed'] as const)('with maps %s, at any threshold', (maps) => {
    for (const method of CHAIN_METHODS) {
      const ks = lab.inversionPlan({ r, method }).links.map(({ k }) => k);
      for (const squaringThreshold of [0, 2, 9, 65, r]) {
        const plain = ks.filter((k) => k < squaringThreshold);
        expect(lab.invert({ r, polynomial, method, maps, squaringThreshold })).toMatchObject({
          inverse,
          counts: {
            squarings: plain.reduce((sum, k) => sum + k, 0),
            permutations: ks.length - plain.length,
          },
        });
      }
    }
  });

  test('at every step size', () => {
    const divsteps = 2 * r - 1;
    for (let stepSize = 1; stepSize <= 128; stepSize++) {
      expect(lab.invert({ r, polynomial, method: 'divsteps', stepSize })).toMatchObject({
        inverse,
        counts: { multiplications: 0, divsteps, updates: Math.ceil(divsteps / stepSize) },
      });
      if (stepSize >= 64) continue;
      const jumped = lab.invert({ r, polynomial, method: 'jump-divsteps', stepSize });
      expect(jumped).toMatchObject({ inverse, counts: { divsteps } });
    }
  });

  test('with 128 steps to an update, around the sizes of words and vectors', async () => {
    const scalar = await loadLab({ backend: 'scalar' });
    for (const r of [3, 61, 67, 127, 131, 191, 193, 257, 383, 12323]) {
      const polynomial = lab.randomPolynomial({ r });
      const options = { r, polynomial, method: 'divsteps', stepSize: 128 };
      const expected = invert(r, decode(polynomial)) ?? 'NOT_INVERTIBLE';
      expect([outcome(options), outcome(options, scalar)], `r = ${r}`).toEqual([
        expected,
        expected,
      ]);
    }
  });

  test('from positions, in any order, or from an ArrayBuffer', () => {
    const positions = toPositions(decode(polynomial)).reverse();
    for (const form of [positions, Uint16Array.from(positions), polynomial.slice().buffer]) {
      expect(lab.invert({ r, polynomial: form }).inverse).toEqual(inverse);
    }
  });
});

test('the largest inputs fit in memory', () => {
  const r = 65521;
  const polynomial = lab.randomPolynomial({ r });
  const { inverse } = lab.invert({ r, polynomial });
  const mapped = { r, polynomial, maps: 'precomputed', squaringThreshold: 0, stride: 1e6 } as const;
  expect([...lab.inversionSteps({ ...mapped, method: 'cea' })][0].inverse).toEqual(inverse);
  const [root] = lab.inversionSteps({ ...mapped, method: 'jump-divsteps', stepSize: 1 });
  expect(root.inverse).toEqual(inverse);
});
