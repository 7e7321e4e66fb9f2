/**
 * The chains of Fermat inversion.
 *
 * 1/a = (a^(2^(r-2) - 1))^2, and a^(2^(m+n) - 1) = (a^(2^m - 1))^(2^n) a^(2^n - 1). So each method
 * is an addition chain that reaches r - 2, with one product for each link, and then a squaring.
 *
 * Either of m and n may be the one that is squared. That leaves the products as they are, but it
 * decides the sum of all k: the cost to a program that does each k-squaring as k plain squarings.
 * "The comparison" below is Polynomial Inversion Algorithms in Constant Time for Post-Quantum
 * Cryptography, whose counts docs/studying/inversion.md sets beside ours.
 */
import {
  type Decomposition,
  decomposeCea,
  decomposeSac,
  decomposeTyt,
  floorLog2,
  largerPart,
} from './decompositions.ts';

export const CHAIN_METHODS = ['itoh-tsujii', 'cea', 'tyt', 'sac'] as const;
export type ChainMethod = (typeof CHAIN_METHODS)[number];

/** Values are numbered: 0 is the input a, and link i makes value i + 1. */
export interface ChainLink {
  /** `'multiply'` makes left^(2^k) right. `'square'`, the last link, makes left^2. */
  operation: 'multiply' | 'square';
  /** The n for which the value is a^(2^n - 1); after `'square'`, the square of that. */
  exponent: number;
  k: number;
  left: number;
  /** Absent for `'square'`. */
  right?: number;
}

export interface InversionPlan extends Decomposition {
  links: ChainLink[];
  multiplications: number;
}

class Chain {
  readonly links: ChainLink[] = [];

  exponentOf(value: number): number {
    return this.links[value - 1]?.exponent ?? 1;
  }

  /** The value with this exponent, which the chain must have reached. */
  find(exponent: number): number {
    return this.links.findIndex((link) => link.exponent === exponent) + 1;
  }

  /** Squares `left` as often as the exponent of `right` says, and multiplies by `right`. */
  add(left: number, right: number): number {
    const k = this.exponentOf(right);
    const exponent = this.exponentOf(left) + k;
    return this.links.push({ operation: 'multiply', exponent, k, left, right });
  }

  /** Doubles a value's exponent once for each bit of n after the first. Entry i is 2^i times it. */
  doubles(value: number, n: number): number[] {
    const doubles = [value];
    for (let i = 0, last = value; i < floorLog2(n); i++) {
      last = this.add(last, last);
      doubles.push(last);
    }
    return doubles;
  }

  /** Adds up the doubles at the ones of n, from the largest down. */
  collect(doubles: number[], n: number): number {
    const ones = doubles.filter((_, bit) => (n >> bit) & 1);
    return ones.reduceRight((sum, double) => this.add(sum, double));
  }

  /**
   * Multiplies a value's exponent by n, from the top bit of n down: each bit doubles the sum, and a
   * one then adds the value. No squaring is wasted, as the k add up to what the exponent gains.
   */
  scale(value: number, n: number): number {
    let sum = value;
    for (let bit = floorLog2(n) - 1; bit >= 0; bit--) {
      sum = this.add(sum, sum);
      if ((n >> bit) & 1) sum = this.add(sum, value);
    }
    return sum;
  }
}

/** Drucker, Gueron and Kostic: Fast polynomial inversion, Algorithm 2. It starts at the low bit. */
function climbItohTsujii(chain: Chain, { factors: [n = 1] }: Decomposition): number {
  let sum = 0; // r - 2 is odd, so the input itself is the first term
  for (let bit = 1, double = 0; n >> bit > 0; bit++) {
    double = chain.add(double, double);
    if ((n >> bit) & 1) sum = chain.add(double, sum);
  }
  return sum;
}

/**
 * The comparison's Algorithm 4, with one loop for each factor. We have its products in its order,
 * and its r - 2 squarings. It interleaves the bits of the two exponents at each doubling, where we
 * set them side by side, so that every value on the way is some a^(2^n - 1).
 */
const climbCea = (chain: Chain, { factors }: Decomposition) =>
  factors.reduce((value, factor) => chain.scale(value, factor), 0);

/** The comparison's Algorithm 5. Its last link squares the remainder, by all the rest of r - 2. */
function climbTyt(chain: Chain, decomposition: Decomposition): number {
  const [first = 1, ...others] = decomposition.factors;
  const doubles = chain.doubles(0, first);
  let delta = chain.collect(doubles, first);
  const h = decomposition.remainder;
  const gamma = h > 0 ? chain.collect(doubles, h) : undefined;
  for (const factor of others) delta = chain.collect(chain.doubles(delta, factor), factor);
  return gamma === undefined ? delta : chain.add(gamma, delta);
}

/** The comparison's Algorithm 8. Of each pair in the short chain, we square the larger. */
function climbSac(chain: Chain, { factors, remainder, shortChain = [] }: Decomposition): number {
  let value = 0;
  for (const member of shortChain.slice(1)) {
    const larger = largerPart(shortChain, member) ?? 1;
    value = chain.add(chain.find(larger), chain.find(member - larger));
  }
  for (const factor of factors.slice(1)) value = chain.scale(value, factor);
  return remainder > 0 ? chain.add(value, chain.find(remainder)) : value;
}

/** How each method writes r - 2, and how it then reaches the value with that exponent. */
const METHODS = {
  'itoh-tsujii': {
    decompose: (n: number) => ({ factors: [n], remainder: 0 }),
    climb: climbItohTsujii,
  },
  cea: { decompose: decomposeCea, climb: climbCea },
  tyt: { decompose: decomposeTyt, climb: climbTyt },
  sac: { decompose: decomposeSac, climb: climbSac },
};

/** A method's chain for a checked r and decomposition, or else for the best one that it finds. */
export function planChain(
  r: number,
  method: ChainMethod,
  decomposition: Decomposition = METHODS[method].decompose(r - 2),
): InversionPlan {
  const chain = new Chain();
  const left = METHODS[method].climb(chain, decomposition);
  const square: ChainLink = { operation: 'square', exponent: r - 2, k: 1, left };
  return { ...decomposition, links: [...chain.links, square], multiplications: chain.links.length };
}
