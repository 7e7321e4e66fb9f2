/**
 * Plans for Fermat inversion.
 *
 * 1/a = (a^(2^(r-2) - 1))^2, and a^(2^(m+n) - 1) = (a^(2^m - 1))^(2^n) a^(2^n - 1). So each method
 * is an addition chain that reaches r - 2, with one product for each link, and then a squaring.
 */
import {
  type Decomposition,
  decomposeCea,
  decomposeSac,
  decomposeTyt,
  floorLog2,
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

  add(left: number, right: number): number {
    const k = this.exponentOf(right);
    const exponent = this.exponentOf(left) + k;
    return this.links.push({ operation: 'multiply', exponent, k, left, right });
  }

  /**
   * Multiplies a value's exponent by n (Drucker, Gueron and Kostic: Fast polynomial inversion,
   * Algorithm 2): doubles it again and again, and collects the doubles at the ones of n.
   */
  scale(value: number, n: number): number {
    let sum: number | undefined;
    for (let bit = 0, double = value; n >> bit > 0; bit++) {
      if (bit > 0) double = this.add(double, double);
      if ((n >> bit) & 1) sum = sum === undefined ? double : this.add(double, sum);
    }
    return sum ?? value;
  }

  /** The value with this exponent, which the chain must have reached. */
  find(exponent: number): number {
    return this.links.findIndex((link) => link.exponent === exponent) + 1;
  }

  /** A value with this exponent, from the powers of two that the chain has reached. */
  collect(exponent: number): number {
    const top = 2 ** floorLog2(exponent);
    const value = this.find(top);
    return top === exponent ? value : this.add(value, this.collect(exponent - top));
  }
}

function link({ factors, remainder, shortChain }: Decomposition): ChainLink[] {
  const chain = new Chain();
  let value = 0;
  for (const next of shortChain?.slice(1) ?? []) {
    value = chain.add(value, chain.find(next - chain.exponentOf(value)));
  }
  for (const factor of factors.slice(shortChain ? 1 : 0)) value = chain.scale(value, factor);
  if (remainder > 0) {
    value = chain.add(value, shortChain ? chain.find(remainder) : chain.collect(remainder));
  }
  const exponent = chain.exponentOf(value);
  return [...chain.links, { operation: 'square', exponent, k: 1, left: value }];
}

const DECOMPOSE: Record<ChainMethod, (n: number) => Decomposition> = {
  'itoh-tsujii': (n) => ({ factors: [n], remainder: 0 }),
  cea: decomposeCea,
  tyt: decomposeTyt,
  sac: decomposeSac,
};

/** Searches for a method's best chain, for a checked r. */
export function planChain(r: number, method: ChainMethod): InversionPlan {
  const decomposition = DECOMPOSE[method](r - 2);
  const links = link(decomposition);
  return { ...decomposition, links, multiplications: links.length - 1 };
}
