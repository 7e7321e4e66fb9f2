/** The lab's calls for inversion. */
import type { LabWasm } from '../../generated/lab.ts';
import { checkChoice } from '../../runtime/options.ts';
import { readBlockLength } from '../ring/primes.ts';
import { readStride, type Stride } from '../traces.ts';
import { CHAIN_METHODS, type ChainMethod, type InversionPlan, planChain } from './chains.ts';
import { listPrimes, type PrimeCost } from './costs.ts';
import { hardware } from './hardware.ts';
import { type InversionResult, invert } from './invert.ts';
import { type InversionOptions, readInversion } from './options.ts';
import { type InversionStep, inversionSteps } from './steps.ts';

export function inversionCalls(wasm: LabWasm) {
  return {
    /**
     * Inverts a polynomial, and counts the work.
     *
     * @throws {@link BikeError} `NOT_INVERTIBLE` if it has no inverse.
     * @example
     * lab.invert({ r: 13, polynomial: [0, 1, 4], method: 'sac' }).counts.multiplications; // 5
     */
    invert(options: InversionOptions): InversionResult {
      return invert(wasm, readInversion('invert', options));
    },

    /** The states that {@link invert} passes through. */
    inversionSteps(options: InversionOptions & Stride): Generator<InversionStep> {
      const inversion = readInversion('inversionSteps', options, ['stride']);
      return inversionSteps(wasm, inversion, readStride(options));
    },

    /** The decomposition of r - 2 that a Fermat method finds, and its chain. */
    inversionPlan(options: { r: number; method: ChainMethod }): InversionPlan {
      const r = readBlockLength('inversionPlan', options, ['method']);
      return structuredClone(planChain(r, checkChoice('method', options.method, CHAIN_METHODS)));
    },

    /** The primes in a range, ends included, with 2 as a primitive root, and what each costs. */
    primes(range: { from: number; to: number }): PrimeCost[] {
      return listPrimes(wasm, range);
    },

    /** Clock cycles of the FPGA design in Racing BIKE: a model, and no measure of this package. */
    hardware,
  };
}
