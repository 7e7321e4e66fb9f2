/** The lab's calls for failure rates. */
import type { LabWasm } from '../../generated/lab.ts';
import type { FailureRates } from './results.ts';
import { type FailureRateOptions, simulate } from './simulate.ts';

export function failureRateCalls(wasm: LabWasm) {
  return {
    /**
     * Measures how often a decoder fails, on all cores, with a fresh key and error for each trial.
     * The counts depend on the options and the seed alone.
     *
     * @example
     * const { points } = await lab.failureRates({ r: [9803, 9901], trials: 10_000, seed: 1 });
     */
    failureRates(options: FailureRateOptions): Promise<FailureRates> {
      return simulate(wasm, options);
    },
  };
}
