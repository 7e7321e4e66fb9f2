/** What an inversion is asked to do, and the checks of that. */
import { LAB_MAX_LEAF, LAB_MAX_STEP_SIZE } from '../../generated/lab.ts';
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import { type Polynomial, readDense } from '../ring/polynomials.ts';
import { readBlockLength } from '../ring/primes.ts';
import { CHAIN_METHODS } from './chains.ts';
import { type GivenDecomposition, readDecomposition } from './given.ts';

export const INVERSION_METHODS = [
  ...CHAIN_METHODS,
  'divsteps',
  'jump-divsteps',
  'production',
] as const;
export type InversionMethod = (typeof INVERSION_METHODS)[number];

export interface InversionOptions {
  r: number;
  polynomial: Polynomial;
  /** `'production'`, the KEM's own, by default. */
  method?: InversionMethod | undefined;
  /** Divsteps in one update (1 to 128; 64 by default), or at most in one leaf of a jump (1 to 63). */
  stepSize?: number | undefined;
  /** For chains: how a k-squaring gets its permutation. `'on-the-fly'` by default. */
  maps?: 'on-the-fly' | 'precomputed' | undefined;
  /** For chains: a k below this is done by k plain squarings. 8 by default. */
  squaringThreshold?: number | undefined;
  /** For CEA, TYT and SAC: how to write r - 2. By default the method searches for the cheapest. */
  decomposition?: GivenDecomposition | undefined;
}

export type Inversion = ReturnType<typeof readInversion>;

/** Below about this k, plain squarings beat either kind of permutation. */
const SQUARING_THRESHOLD = 8;

/** Past the width of a chunk, an update must carry more bits along, and gets slower again. */
const STEP_SIZE = 64;

/**
 * Checks the options and fills in defaults. A method ignores the settings of other methods, but
 * refuses a decomposition that it cannot follow.
 */
export function readInversion(caller: string, options: InversionOptions, others: string[] = []) {
  const known = ['polynomial', 'method', 'stepSize', 'maps', 'squaringThreshold', 'decomposition'];
  const r = readBlockLength(caller, options, [...known, ...others]);
  const method = checkChoice('method', options.method ?? 'production', INVERSION_METHODS);
  const longestStep = method === 'jump-divsteps' ? LAB_MAX_LEAF : LAB_MAX_STEP_SIZE;
  const stepSize = options.stepSize ?? Math.min(STEP_SIZE, longestStep);
  const maps = checkChoice('maps', options.maps ?? 'on-the-fly', ['on-the-fly', 'precomputed']);
  const threshold = options.squaringThreshold ?? SQUARING_THRESHOLD;
  return {
    r,
    method,
    maps,
    stepSize: checkInteger('stepSize', stepSize, 1, longestStep),
    squaringThreshold: checkInteger('squaringThreshold', threshold, 0, 65536),
    decomposition: readDecomposition(r, method, options.decomposition),
    polynomial: readDense('polynomial', options.polynomial, r),
  };
}
