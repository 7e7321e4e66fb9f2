/** How the choice of r sets the cost of each inversion. */
import { checkInteger, checkOptions } from '../../runtime/options.ts';
import { isBikePrime, MAX_R } from '../ring/primes.ts';
import { CHAIN_METHODS, type ChainMethod, planChain } from './chains.ts';
import { floorLog2, weightOf } from './decompositions.ts';

export interface PrimeCost {
  r: number;
  /** The number of ones in r - 2, which drives the cost of Itoh-Tsujii. */
  weight: number;
  multiplications: Record<ChainMethod | 'production', number>;
  /** The same for plain and recursive divsteps. */
  divsteps: number;
}

/**
 * The norm, the chain to (r - 1)/2 - 1, and the last product (native/core/inverse.h). At level 1 the
 * chain is 61 times shorter, and two more products enter and leave the subfield.
 */
function productionMultiplications(r: number): number {
  const [degree, extra] = r === 12323 ? [61, 2] : [1, 0];
  const n = Math.max((r - 1) / 2 / degree - 1, 1);
  return floorLog2(n) + weightOf(n) + 1 + extra;
}

function costOf(r: number): PrimeCost {
  const chains = CHAIN_METHODS.map((method) => [method, planChain(r, method).multiplications]);
  const production = productionMultiplications(r);
  const multiplications = { ...Object.fromEntries(chains), production };
  return { r, weight: weightOf(r - 2), multiplications, divsteps: 2 * r - 1 };
}

export function listPrimes(range: { from: number; to: number }): PrimeCost[] {
  checkOptions('primes', range, ['from', 'to']);
  const from = checkInteger('from', range.from, 0, MAX_R);
  const to = checkInteger('to', range.to, from, MAX_R);
  return Array.from({ length: to - from + 1 }, (_, i) => from + i)
    .filter(isBikePrime)
    .map(costOf);
}
