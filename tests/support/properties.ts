import fc from 'fast-check';
import { BikeError } from '../../bindings/index.ts';
import { effort } from './effort.ts';

/** Checks a property on seeded cases: `runs` of them, or fifty times as many in the full form. */
export const holds = (property, runs: number) =>
  fc.assert(property, { seed: 1, numRuns: effort(runs, 50 * runs) });

/** What a call returns, or the code of its BikeError. Any other error fails the test. */
export function outcomeOf<T>(call: () => T): { value?: T; code?: string } {
  try {
    return { value: call() };
  } catch (error) {
    if (error instanceof BikeError) return { code: error.code };
    throw error;
  }
}
