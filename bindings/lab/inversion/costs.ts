/** How the choice of r sets the cost of each inversion. */
import * as native from '../../generated/lab.ts';
import { checkInteger, checkOptions } from '../../runtime/options.ts';
import { encodedBytes } from '../ring/polynomials.ts';
import { isBikePrime, MAX_R } from '../ring/primes.ts';
import { CHAIN_METHODS, type ChainMethod, planChain } from './chains.ts';
import { weightOf } from './decompositions.ts';
import { newCounts } from './invert.ts';

export interface PrimeCost {
  r: number;
  /** The number of ones in r - 2, which drives the cost of Itoh-Tsujii. */
  weight: number;
  multiplications: Record<ChainMethod | 'production', number>;
  /** The same for plain and recursive divsteps. */
  divsteps: number;
}

/** Only the KEM's C knows its steps. They depend on r alone, so any polynomial will do. */
function productionMultiplications(wasm: native.LabWasm, r: number): number {
  const counts = newCounts();
  native.labInvertProduction(wasm, r, 1, counts, new Uint8Array(encodedBytes(r)));
  return counts[native.LAB_COUNT_MULTIPLICATIONS] ?? 0;
}

function costOf(wasm: native.LabWasm, r: number): PrimeCost {
  const chains = CHAIN_METHODS.map((method) => [method, planChain(r, method).multiplications]);
  const production = productionMultiplications(wasm, r);
  const multiplications = { ...Object.fromEntries(chains), production };
  return { r, weight: weightOf(r - 2), multiplications, divsteps: 2 * r - 1 };
}

export function listPrimes(wasm: native.LabWasm, range: { from: number; to: number }): PrimeCost[] {
  checkOptions('primes', range, ['from', 'to']);
  const from = checkInteger('from', range.from, 0, MAX_R);
  const to = checkInteger('to', range.to, from, MAX_R);
  return Array.from({ length: to - from + 1 }, (_, i) => from + i)
    .filter(isBikePrime)
    .map((r) => costOf(wasm, r));
}
