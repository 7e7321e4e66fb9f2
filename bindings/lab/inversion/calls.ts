/** The lab's calls for inversion. */
import { klona } from 'klona/json';
import type { LabWasm } from '../../generated/lab.ts';
import { checkChoice } from '../../runtime/options.ts';
import { readBlockLength } from '../ring/primes.ts';
import { readStride, type Stride } from '../traces.ts';
import { CHAIN_METHODS, type ChainMethod, type InversionPlan, planChain } from './chains.ts';
import { listPrimes, type PrimeCost } from './costs.ts';
import { type GivenDecomposition, readDecomposition } from './given.ts';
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

    /** The chain of a Fermat method, for the decomposition of r - 2 that it finds or is given. */
    inversionPlan(options: {
      r: number;
      method: ChainMethod;
      decomposition?: GivenDecomposition | undefined;
    }): InversionPlan {
      const r = readBlockLength('inversionPlan', options, ['method', 'decomposition']);
      const method = checkChoice('method', options.method, CHAIN_METHODS);
      const decomposition = readDecomposition(r, method, options.decomposition);
      return klona(planChain(r, method, decomposition));
    },

    /** The primes in a range, ends included, with 2 as a primitive root, and what each costs. */
    primes(range: { from: number; to: number }): PrimeCost[] {
      return listPrimes(wasm, range);
    },

    /** Clock cycles of the FPGA design in Racing BIKE: a model, and no measure of this package. */
    hardware,
  };
}
