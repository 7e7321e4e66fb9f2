/** The lab's calls for failure rates. */
import type { LabWasm } from '../../generated/lab.ts';
import { type FailingInstance, replay } from './replay.ts';
import type { FailureRates } from './results.ts';
import { type FailureRateOptions, simulate } from './simulate.ts';
import { readResult } from './stored.ts';

export function failureRateCalls(wasm: LabWasm) {
  return {
    /**
     * Measures how often a decoder fails, on all cores: by counting trials, each with a fresh key
     * and error, or by splitting. The figures depend on the options and the seed alone.
     *
     * @example
     * const { points } = await lab.failureRates({ r: [9803, 9901], trials: 10_000, seed: 1 });
     */
    failureRates(options: FailureRateOptions): Promise<FailureRates> {
      return simulate(wasm, options);
    },

    /**
     * The failures that a result names, up to `keepFailures` at each point: the key, the error and
     * the estimate that the constant-time decoder makes of it.
     */
    failingInstances(result: FailureRates): Generator<FailingInstance> {
      return replay(wasm, readResult('the result', result));
    },
  };
}
