// The figures are those of Table 2 in Polynomial Inversion Algorithms in Constant Time for
// Post-Quantum Cryptography. The decompositions behind them are in params.h of its software,
// github.com/ekaragoz77/polyinv at commit 13b606fa: its Table 1 misprints or reorders a few.
import { describe, expect, test } from 'vitest';
import { decode, invert, multiply } from '../model/ring.ts';
import { lab, refusal } from './support.ts';

/** r, the factors, the multiplications and the squarings. */
const CEA = [
  [10499, [3, 3499], 20, 10497],
  [12323, [9, 1369], 19, 12321],
  [24659, [3, 8219], 19, 24657],
  [24781, [71, 349], 22, 24779],
  [27067, [5, 5413], 20, 27065],
  [27581, [3, 9193], 22, 27579],
  [40973, [3, 13657], 22, 40971],
] as const;

/** The same, with a remainder after the factors. */
const TYT = [
  [10499, [41, 256], 1, 16, 20992],
  [12323, [12289], 32, 16, 24578],
  [24659, [4112, 5], 4097, 18, 41121],
  [24781, [8257, 3], 8, 18, 49542],
  [27067, [67, 403], 64, 21, 54002],
  [27581, [163, 169], 32, 21, 55094],
  [40973, [10, 4097], 1, 18, 81940],
] as const;

/** The same again. Then the short chain, and the k with which the software makes each member. */
const SAC = [
  [10499, [41, 256], 1, 16, 10538, '1 2 3 5 10 20 40 41', '1 2 3 5 10 20 40'],
  [12323, [48, 256], 33, 16, 12369, '1 2 4 8 16 32 33 48', '1 2 4 8 16 32 32'],
  [24659, [96, 256], 81, 19, 24739, '1 2 3 6 9 12 24 33 48 81 96', '1 2 3 6 9 12 24 24 48 48'],
  [
    24781,
    [193, 128],
    75,
    19,
    25091,
    '1 2 3 6 12 24 48 72 75 96 192 193',
    '1 2 3 6 12 24 48 72 48 96 192',
  ],
  [
    27067,
    [211, 128],
    57,
    20,
    27337,
    '1 2 3 5 6 12 13 26 52 57 104 208 211',
    '1 2 3 3 6 12 13 26 52 52 104 208',
  ],
  [
    27581,
    [215, 128],
    59,
    20,
    27850,
    '1 2 3 6 7 12 13 26 52 59 104 208 215',
    '1 2 3 6 6 12 13 26 52 52 104 208',
  ],
  [40973, [20, 2048], 11, 18, 40983, '1 2 3 5 10 11 20', '1 2 3 5 10 10'],
] as const;

/** At 12323 the table prints 20,152. Its row of block squarings, 3.98 million of 194, says 20,512. */
const ITOH_TSUJII = [
  [10499, 16, 18688],
  [12323, 16, 20512],
  [24659, 18, 41040],
  [24781, 20, 41162],
  [27067, 22, 43448],
  [27581, 24, 43962],
  [40973, 19, 73738],
] as const;

const sum = (numbers: number[]) => numbers.reduce((total, n) => total + n, 0);
const numbers = (text: string) => text.split(' ').map(Number);

/** Inverts by plain squarings alone, as the paper does, and checks the inverse. */
function work(r: number, method, decomposition?) {
  const polynomial = lab.randomPolynomial({ r, weight: 71 });
  const options = { r, polynomial, method, decomposition, squaringThreshold: 65536 };
  const { inverse, counts } = lab.invert(options);
  expect(multiply(r, decode(inverse), decode(polynomial))).toBe(1n);
  return [counts.multiplications, counts.squarings];
}

describe("with the paper's decompositions", () => {
  test.each(CEA)('CEA does the work of Table 2 at r = %i', (r, factors, ...published) => {
    expect(work(r, 'cea', { factors })).toEqual(published);
  });

  test.each(TYT)(
    'TYT does the work of Table 2 at r = %i',
    (r, factors, remainder, ...published) => {
      expect(work(r, 'tyt', { factors, remainder })).toEqual(published);
    },
  );

  test.each(SAC)(
    'SAC differs from Table 2 at r = %i only in the k of its short chain',
    (r, factors, remainder, products, published, members, theirKs) => {
      const decomposition = { factors, remainder, shortChain: numbers(members) };
      const { links } = lab.inversionPlan({ r, method: 'sac', decomposition });
      const ourKs = links.slice(0, decomposition.shortChain.length - 1).map(({ k }) => k);
      const saved = sum(numbers(theirKs)) - sum(ourKs);
      expect(saved).toBeGreaterThan(0);
      expect(work(r, 'sac', decomposition)).toEqual([products, published - saved]);
    },
  );

  test.each(ITOH_TSUJII)(
    'Itoh-Tsujii differs from Table 2 at r = %i only in which factor it squares',
    (r, products, published) => {
      const { links } = lab.inversionPlan({ r, method: 'itoh-tsujii' });
      expect(work(r, 'itoh-tsujii')).toEqual([products, sum(links.map(({ k }) => k))]);
      const swapped = links.map(({ operation, exponent, k }) =>
        operation === 'square' ? k : exponent - k,
      );
      expect(sum(swapped)).toBe(published);
    },
  );
});

test('CEA takes r - 2 squarings with the factors that it finds itself', () => {
  for (const { r } of [...lab.primes({ from: 3, to: 1000 }), ...CEA.map(([r]) => ({ r }))]) {
    expect(sum(lab.inversionPlan({ r, method: 'cea' }).links.map(({ k }) => k))).toBe(r - 2);
  }
});

test("CEA reads each factor from its top bit down, as the paper's Algorithm 4 does", () => {
  // 107 - 2 = 5 * 21, which are 101 and 10101 in binary.
  const { links } = lab.inversionPlan({
    r: 107,
    method: 'cea',
    decomposition: { factors: [5, 21] },
  });
  expect(links.map(({ exponent }) => exponent)).toEqual([2, 4, 5, 10, 20, 25, 50, 100, 105, 105]);
});

test('every decomposition into two factors is refused or gives the inverse', () => {
  const r = 59;
  const polynomial = lab.randomPolynomial({ r });
  const inverse = invert(r, decode(polynomial));
  const bits = (n: number) => n.toString(2).length;
  for (let a = 1; a <= r - 2; a++) {
    for (let b = 1; a * b <= r - 2; b++) {
      const remainder = r - 2 - a * b;
      const decomposition = { factors: [a, b], remainder };
      const allowed = {
        cea: remainder === 0,
        tyt: bits(remainder) <= bits(a),
        sac: remainder <= a,
      };
      // Counting in ones is a chain through anything, if the links suffice.
      const shortChain = a <= 30 ? Array.from({ length: a }, (_, i) => i + 1) : undefined;
      for (const [method, valid] of Object.entries(allowed)) {
        const given = method === 'sac' ? { ...decomposition, shortChain } : decomposition;
        const options = { r, polynomial, method, decomposition: given, maps: 'precomputed' };
        if (valid) expect(decode(lab.invert(options).inverse)).toBe(inverse);
        else expect(() => lab.invert(options)).toThrow(refusal('INVALID_PARAMETER'));
      }
    }
  }
});

test('steps follow the decomposition as it was when they were asked for', () => {
  const decomposition = { factors: [5, 2], remainder: 1 };
  const steps = lab.inversionSteps({ r: 13, polynomial: [1], method: 'sac', decomposition });
  decomposition.factors.reverse();
  expect([...steps].map(({ exponent }) => exponent)).toEqual([2, 4, 5, 10, 11, 11]);
});

test.each([
  ['production', { factors: [12321] }, /needs the method 'cea', 'tyt' or 'sac'/],
  ['cea', { factors: [37, 377] }, /12321, but 37 \* 377 \+ 0 is 13949/],
  ['cea', { factors: [12320], remainder: 1 }, /CEA takes no remainder/],
  ['cea', { factors: [] }, /factors must be an array/],
  ['cea', { factors: [1.5, 8214] }, /factors\[0\] must be an integer/],
  ['cea', { factors: [12321], shortChain: [1] }, /got 'shortChain'/],
  ['tyt', { factors: [3, 4096], remainder: 33 }, /longest factor first/],
  ['sac', { factors: [384, 32], remainder: 33 }, /give one as shortChain/],
  ['sac', { factors: [3, 4107], shortChain: [1, 3] }, /3 in shortChain is not the sum/],
  ['sac', { factors: [3, 4107], shortChain: [1, 2, 2, 3] }, /must rise/],
  ['sac', { factors: [5, 2464], remainder: 1, shortChain: [1, 2, 4] }, /factor, 5, through 1/],
  [
    'sac',
    { factors: [37, 333], shortChain: Array.from({ length: 37 }, (_, i) => i + 1) },
    /49 links/,
  ],
])('%s refuses the decomposition %j', (method, decomposition, message) => {
  expect(() => lab.invert({ r: 12323, polynomial: [1], method, decomposition })).toThrow(
    refusal('INVALID_PARAMETER', message),
  );
});
