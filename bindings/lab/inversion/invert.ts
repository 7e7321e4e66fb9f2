/** Runs each method of inversion to its end. */

import * as native from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { polynomialAt } from '../ring/polynomials.ts';
import { type ChainLink, type ChainMethod, type InversionPlan, planChain } from './chains.ts';
import type { Inversion } from './options.ts';

/** The work of an inversion, counted as it was done. */
export interface InversionCounts {
  /** Products of polynomials. Those of jumps and of `'production'` are mostly shorter than r. */
  multiplications: number;
  /** Plain squarings. */
  squarings: number;
  /** k-squarings, each one permutation. */
  permutations: number;
  divsteps: number;
  /** Passes over f, g, v and w. */
  updates: number;
  /** Nodes of the recursion. */
  jumps: number;
}

export interface InversionResult {
  inverse: Uint8Array;
  counts: InversionCounts;
}

export const newCounts = (): Uint32Array => new Uint32Array(native.LAB_COUNTS);

/** Caches the results for the latest few keys. */
function latest<V>(size: number) {
  const cache = new Map<string, V>();
  return (key: string, make: () => V): V => {
    const value = cache.get(key) ?? make();
    cache.delete(key);
    cache.set(key, value);
    for (const oldest of cache.keys()) if (cache.size > size) cache.delete(oldest);
    return value;
  };
}

const cachedLinks = latest<{ links: ChainLink[]; packed: Uint32Array }>(256);
/** The maps of one chain fill up to 3 MB. */
const cachedMaps = latest<Uint16Array>(8);

function packChain({ links }: InversionPlan) {
  const packed = new Uint32Array(links.length * native.LAB_LINK_FIELDS);
  links.forEach(({ left, right = native.LAB_NO_VALUE, k }, i) => {
    const fields = packed.subarray(i * native.LAB_LINK_FIELDS);
    fields[native.LAB_LINK_LEFT] = left;
    fields[native.LAB_LINK_RIGHT] = right;
    fields[native.LAB_LINK_K] = k;
  });
  return { links, packed };
}

function makeMaps(wasm: native.LabWasm, r: number, permuted: ChainLink[]): Uint16Array {
  const maps = new Uint16Array(permuted.length * r);
  for (const [i, { k }] of permuted.entries())
    maps.set(native.labSquaringMap(wasm, r, k).map, i * r);
  return maps;
}

/** Runs a chain. `values` holds every link's value, or only the last. */
export function runChain(
  wasm: native.LabWasm,
  { r, polynomial, maps, squaringThreshold, decomposition }: Inversion,
  method: ChainMethod,
  keep: 'all' | 'last',
  counts = newCounts(),
) {
  const name = JSON.stringify([method, r, decomposition]);
  const { links, packed } = cachedLinks(name, () => packChain(planChain(r, method, decomposition)));
  const mapped = maps === 'precomputed' ? links.filter(({ k }) => k >= squaringThreshold) : [];
  const tables =
    mapped.length > 0
      ? cachedMaps(`${name} ${mapped.length}`, () => makeMaps(wasm, r, mapped))
      : new Uint16Array();
  const kept = keep === 'all' ? links.length : 1;
  const sizes = [r, links.length, squaringThreshold, mapped.length, kept] as const;
  return { links, ...native.labRunChain(wasm, ...sizes, counts, polynomial, packed, tables) };
}

/** The order of the polynomials in the state of the divsteps. */
export const DIVSTEPS_STATE = { f: 0, g: 1, v: 2, w: 3 } as const;

function run(wasm: native.LabWasm, inversion: Inversion, counts: Uint32Array): Uint8Array {
  const { r, polynomial, method, stepSize } = inversion;
  switch (method) {
    case 'production':
      return native.labInvertProduction(wasm, r, 1, counts, polynomial).values;
    case 'jump-divsteps':
      return native.labJumpDivsteps(wasm, r, stepSize, 0, counts, polynomial).inverse;
    case 'divsteps': {
      const { state } = native.labDivstepsBegin(wasm, r, polynomial);
      native.labDivsteps(wasm, r, stepSize, 2 * r - 1, 1, state, counts);
      return native.labDivstepsFinish(wasm, r, polynomialAt(r, state, DIVSTEPS_STATE.v)).inverse;
    }
    default:
      return runChain(wasm, inversion, method, 'last', counts).values;
  }
}

/** Inverts, and multiplies back to learn whether there was an inverse to find. */
export function invert(wasm: native.LabWasm, inversion: Inversion): InversionResult {
  const { r, polynomial } = inversion;
  const weight = native.labWeight(wasm, r, polynomial);
  if (weight % 2 === 0) {
    const reason = `its weight, ${weight}, is even, so x + 1 divides it`;
    throw new BikeError('NOT_INVERTIBLE', `polynomial has no inverse: ${reason}`);
  }
  const counts = newCounts();
  const inverse = run(wasm, inversion, counts);
  const { product } = native.labMultiply(wasm, r, polynomial, inverse);
  if (product[0] !== 1 || native.labWeight(wasm, r, product) !== 1) {
    const reason = `it shares a factor with x^${r} - 1`;
    throw new BikeError('NOT_INVERTIBLE', `polynomial has no inverse: ${reason}`);
  }
  const count = (index: number) => counts[index] ?? 0;
  return {
    inverse,
    counts: {
      multiplications: count(native.LAB_COUNT_MULTIPLICATIONS),
      squarings: count(native.LAB_COUNT_SQUARINGS),
      permutations: count(native.LAB_COUNT_PERMUTATIONS),
      divsteps: count(native.LAB_COUNT_DIVSTEPS),
      updates: count(native.LAB_COUNT_UPDATES),
      jumps: count(native.LAB_COUNT_JUMPS),
    },
  };
}
