/** The parameter sets of the earlier schemes. */
import type { Code } from '../decoding/thresholds.ts';

export type SchemeFamily =
  | 'BIKE-1'
  | 'BIKE-2'
  | 'BIKE-3'
  | 'BIKE-1-CPA'
  | 'BIKE-2-CPA'
  | 'BIKE-3-CPA'
  | 'BIKE-1-CCA'
  | 'BIKE-2-CCA'
  | 'BIKE';

export interface SchemeParameters extends Code {
  family: SchemeFamily;
  version: 'round 1' | 'round 2' | '4.1' | '4.2';
  level: 1 | 3 | 5;
}

const WEIGHTS = { 1: { d: 71, t: 134 }, 3: { d: 103, t: 199 }, 5: { d: 137, t: 264 } };
const BIKE3_WEIGHTS = { 1: { d: 67, t: 154 }, 3: { d: 99, t: 226 }, 5: { d: 133, t: 300 } };

/** By liboqs's names, where it had the scheme, and otherwise after them. */
const SETS = {
  'BIKE1-L1': ['BIKE-1', 'round 1', 1, 10163],
  'BIKE1-L3': ['BIKE-1', 'round 1', 3, 19853],
  'BIKE1-L5': ['BIKE-1', 'round 1', 5, 32749],
  'BIKE2-L1': ['BIKE-2', 'round 1', 1, 10163],
  'BIKE2-L3': ['BIKE-2', 'round 1', 3, 19853],
  'BIKE2-L5': ['BIKE-2', 'round 1', 5, 32749],
  'BIKE3-L1': ['BIKE-3', 'round 1', 1, 11027],
  'BIKE3-L3': ['BIKE-3', 'round 1', 3, 21683],
  'BIKE3-L5': ['BIKE-3', 'round 1', 5, 36131],
  'BIKE1-L1-CPA': ['BIKE-1-CPA', 'round 2', 1, 10163],
  'BIKE1-L3-CPA': ['BIKE-1-CPA', 'round 2', 3, 19853],
  'BIKE2-L1-CPA': ['BIKE-2-CPA', 'round 2', 1, 10163],
  'BIKE2-L3-CPA': ['BIKE-2-CPA', 'round 2', 3, 19853],
  'BIKE2-L5-CPA': ['BIKE-2-CPA', 'round 2', 5, 32749],
  'BIKE3-L1-CPA': ['BIKE-3-CPA', 'round 2', 1, 11027],
  'BIKE3-L3-CPA': ['BIKE-3-CPA', 'round 2', 3, 21683],
  'BIKE3-L5-CPA': ['BIKE-3-CPA', 'round 2', 5, 36131],
  'BIKE1-L1-FO': ['BIKE-1-CCA', 'round 2', 1, 11779],
  'BIKE1-L3-FO': ['BIKE-1-CCA', 'round 2', 3, 24821],
  'BIKE2-L1-FO': ['BIKE-2-CCA', 'round 2', 1, 11779],
  'BIKE2-L3-FO': ['BIKE-2-CCA', 'round 2', 3, 24821],
  'BIKE-v4.1-L1': ['BIKE', '4.1', 1, 12323],
  'BIKE-v4.1-L3': ['BIKE', '4.1', 3, 24659],
  'BIKE-v4.1-L5': ['BIKE', '4.1', 5, 40973],
  'BIKE-v4.2-L1': ['BIKE', '4.2', 1, 12323],
  'BIKE-v4.2-L3': ['BIKE', '4.2', 3, 24659],
  'BIKE-v4.2-L5': ['BIKE', '4.2', 5, 40973],
} as const;

export type SchemeName = keyof typeof SETS;

export const SCHEMES: readonly SchemeName[] = /* @__PURE__ */ Object.keys(SETS) as SchemeName[];

/** Whether the scheme leaves noise of weight t / 2 in its syndrome. */
export const hasNoise = (family: SchemeFamily) => family.startsWith('BIKE-3');

export function parametersOf(name: SchemeName): SchemeParameters {
  const [family, version, level, r] = SETS[name];
  return { family, version, level, r, ...(hasNoise(family) ? BIKE3_WEIGHTS : WEIGHTS)[level] };
}
