/** Prange's information-set decoding: how to look for the error with the public key alone. */
import { type LabWasm, labRandomPositions } from '../../generated/lab.ts';
import { checkInteger, checkOptions } from '../../runtime/options.ts';
import { readSeed } from '../instances/generators.ts';
import { log2Choose } from '../ring/counting.ts';
import { type Polynomial, readDense, rising, toBigInt } from '../ring/polynomials.ts';
import { readBlockLength } from '../ring/primes.ts';

export interface PrangeOptions {
  /** A prime up to 1,021. */
  r: number;
  /** h, which makes the parity checks [I | rot(h)]. */
  publicKey: Polynomial;
  /** e0 + e1 h. */
  syndrome: Polynomial;
  /** The most errors that a solution may have. */
  t: number;
  /** When to give up: 100,000 by default. */
  tries?: number | undefined;
  seed?: number | undefined;
}

/** One bet that r of the 2r columns hold every error. Lists are in rising order. */
export interface PrangeStep {
  chosen: number[];
  /** Those among them that add up to the syndrome, or undefined if they are dependent. */
  solution: number[] | undefined;
  /** Whether there is a solution of at most t columns. That ends the search. */
  found: boolean;
}

/** A try takes r² operations on whole columns. */
const MAX_STEPS_R = 1021;
const MAX_COST_R = 10_000_000;
const DEFAULT_TRIES = 100_000;

/**
 * Gaussian elimination. Bit i of the answer says whether column i is in the sum. Each vector carries
 * such a record above its r bits, so that adding vectors adds their records.
 */
function solve(r: number, columns: bigint[], syndrome: bigint): bigint | undefined {
  const basis: { pivot: bigint; vector: bigint }[] = [];
  const reduce = (x: bigint) =>
    basis.reduce((y, { pivot, vector }) => (y & pivot ? y ^ vector : y), x);
  for (const [i, column] of columns.entries()) {
    const vector = reduce(column | (1n << BigInt(r + i)));
    if (BigInt.asUintN(r, vector) === 0n) return undefined;
    basis.push({ pivot: vector & -vector, vector });
  }
  return reduce(syndrome) >> BigInt(r);
}

export function prangeSteps(wasm: LabWasm, options: PrangeOptions): Generator<PrangeStep> {
  const r = readBlockLength('prangeSteps', options, [
    'publicKey',
    'syndrome',
    't',
    'tries',
    'seed',
  ]);
  checkInteger('r', r, 3, MAX_STEPS_R);
  const h = toBigInt(readDense('publicKey', options.publicKey, r));
  const syndrome = toBigInt(readDense('syndrome', options.syndrome, r));
  const t = checkInteger('t', options.t, 0, r);
  const tries = checkInteger('tries', options.tries ?? DEFAULT_TRIES, 1, Number.MAX_SAFE_INTEGER);
  const [seed] = readSeed(options);

  const twice = h | (h << BigInt(r));
  const column = (j: number) =>
    j < r ? 1n << BigInt(j) : BigInt.asUintN(r, twice >> BigInt(2 * r - j));
  function* steps() {
    for (let i = 0n; i < tries; i++) {
      const chosen = rising(labRandomPositions(wasm, 2 * r, r, seed, i).positions);
      const sum = solve(r, chosen.map(column), syndrome);
      const solution =
        sum === undefined ? undefined : chosen.filter((_, k) => (sum >> BigInt(k)) & 1n);
      const found = solution !== undefined && solution.length <= t;
      yield { chosen, solution, found };
      if (found) return;
    }
  }
  return steps();
}

/** The expected number of bets until one holds all t errors: C(2r, t) / C(r, t). */
export function prangeCost(options: { r: number; t: number }): { log2Tries: number } {
  checkOptions('prangeCost', options, ['r', 't']);
  const r = checkInteger('r', options.r, 1, MAX_COST_R);
  const t = checkInteger('t', options.t, 0, r);
  return { log2Tries: log2Choose(2 * r, t) - log2Choose(r, t) };
}
