import { expect, test } from 'vitest';
import { CHAIN_METHODS, isBikePrime } from '../../bindings/lab/index.ts';
import { effort } from '../support/effort.ts';
import { lab } from './support.ts';

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);
const ones = (n: number) => n.toString(2).replaceAll('0', '').length;
const length = (n: number) => n.toString(2).length;
const binary = (n: number) => length(n) + ones(n) - 2;

/** Every ordered factoring of n into factors above 1. */
const factorings = (n: number): number[][] =>
  n === 1
    ? [[]]
    : range(2, n + 1)
        .filter((a) => n % a === 0)
        .flatMap((a) => factorings(n / a).map((rest) => [a, ...rest]));
const costOf = (factors: number[]) => factors.reduce((sum, factor) => sum + binary(factor), 0);

function orderOfTwo(r: number) {
  let order = 1;
  for (let power = 2; power !== 1 && order < r; power = (2 * power) % r) order++;
  return order;
}

test('lists the primes with 2 as a primitive root', () => {
  // OEIS A001122.
  const known = [3, 5, 11, 13, 19, 29, 37, 53, 59, 61, 67, 83, 101, 107, 131, 139, 149];
  expect(lab.primes({ from: 0, to: 149 }).map(({ r }) => r)).toEqual(known);
  const fullOrder = range(12000, 12501).filter((r) => orderOfTwo(r) === r - 1);
  expect(lab.primes({ from: 12000, to: 12500 }).map(({ r }) => r)).toEqual(fullOrder);
  expect([12323, 24659, 40973, 7, 12321, 65521].filter(isBikePrime)).toEqual([12323, 24659, 40973]);
});

test('the listed costs are those that inversions incur', () => {
  for (const { r, ...cost } of lab.primes({ from: 3, to: effort(1200, 65521) })) {
    const counts = (method) => lab.invert({ r, polynomial: [1], method }).counts;
    for (const [method, listed] of Object.entries(cost.multiplications)) {
      expect(counts(method).multiplications, `${method} at ${r}`).toBe(listed);
    }
    expect([cost.weight, cost.divsteps]).toEqual([ones(r - 2), counts('jump-divsteps').divsteps]);
  }
});

test('CEA and TYT find what a search of every decomposition finds', () => {
  for (const { r, multiplications } of lab.primes({ from: 5, to: effort(700, 3000) })) {
    const n = r - 2;
    const proper = factorings(n).filter((factors) => factors.length > 1);
    const cea = proper.length > 0 ? Math.min(...proper.map(costOf)) : binary(n);
    const tyt = range(0, n - 1).flatMap((h) =>
      factorings(n - h)
        .filter(([first]) => length(h) <= length(first))
        .map((factors) => costOf(factors) + ones(h)),
    );
    expect(multiplications, `r = ${r}`).toMatchObject({ cea, tyt: Math.min(...tyt) });
  }
});

test('CEA takes a proper factoring even where Itoh-Tsujii is shorter', () => {
  const plan = lab.inversionPlan({ r: 10499, method: 'cea' });
  expect(plan).toMatchObject({ factors: [3, 3499], remainder: 0, multiplications: 20 });
});

test('every plan is an addition chain for its own decomposition of r - 2', () => {
  for (const { r, multiplications } of lab.primes({ from: effort(64000, 3), to: 65521 })) {
    for (const method of CHAIN_METHODS) {
      const { factors, remainder, shortChain, links } = lab.inversionPlan({ r, method });
      const exponents = [1];
      for (const { left, right } of links.slice(0, -1)) {
        exponents.push(exponents[left] + exponents[right]);
      }
      expect([exponents.at(-1), factors.reduce((a, b) => a * b) + remainder]).toEqual([
        r - 2,
        r - 2,
      ]);
      if (method === 'sac') expect([0, ...shortChain]).toContain(remainder);
    }
    expect(multiplications.sac).toBeLessThanOrEqual(multiplications['itoh-tsujii']);
  }
});
