/**
 * `bike-wasm/lab`: the algorithms of the BIKE papers, at any prime r and one step at a time.
 * It is for teaching and research, and makes no constant-time promise.
 */
import { type LabWasm, loadLabWasm } from '../generated/lab.ts';
import type { WasmOptions } from '../loader.ts';
import { checkChoice, checkOptions } from '../options.ts';
import { CHAIN_METHODS, type ChainMethod, type InversionPlan, planChain } from './chains.ts';
import { listPrimes, type PrimeCost } from './costs.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from './decoders.ts';
import {
  Decoding,
  type DecodingOptions,
  type DecodingResult,
  type DecodingStep,
} from './decoding.ts';
import type { FailureRates } from './failure-rates/results.ts';
import { type FailureRateOptions, simulate } from './failure-rates/simulate.ts';
import { generators } from './generators.ts';
import { hardware } from './hardware.ts';
import { type InversionResult, invert } from './inversion.ts';
import { type InversionOptions, readInversion } from './inversion-options.ts';
import { type InversionStep, inversionSteps } from './inversion-steps.ts';
import { readBlockLength } from './primes.ts';
import type { ScheduleStep } from './program.ts';
import { ringOperations } from './ring.ts';
import { createScheme, type Scheme, type SchemeOptions } from './schemes/scheme.ts';
import type { SchemeName } from './schemes/sets.ts';
import type { Code } from './thresholds.ts';
import { everyNth, readStride, type Stride } from './traces.ts';

export { BikeError, type BikeErrorCode } from '../errors.ts';
export { CHAIN_METHODS, type ChainLink, type ChainMethod, type InversionPlan } from './chains.ts';
export type { PrimeCost } from './costs.ts';
export { DECODERS, type DecoderName, type DecoderOptions } from './decoders.ts';
export type { DecodingOptions, DecodingResult, DecodingStep, StepReport } from './decoding.ts';
export { type MergeOptions, mergeFailureRates } from './failure-rates/merge.ts';
export { PAPER_LINES, type PaperLines } from './failure-rates/paper.ts';
export type { Shard, TrialRange } from './failure-rates/ranges.ts';
export type { Experiment, FailureRatePoint, FailureRates } from './failure-rates/results.ts';
export type { FailureRateOptions, FailureRateProgress } from './failure-rates/simulate.ts';
export { clopperPearson, type Extrapolation, extrapolate } from './failure-rates/statistics.ts';
export type { ErrorOptions, KeyOptions } from './generators.ts';
export type { InversionCounts, InversionResult } from './inversion.ts';
export {
  INVERSION_METHODS,
  type InversionMethod,
  type InversionOptions,
} from './inversion-options.ts';
export type {
  DivstepsStep,
  InversionStep,
  JumpStep,
  LinkStep,
  ProductionStep,
} from './inversion-steps.ts';
export type { Polynomial, Positions } from './polynomials.ts';
export { isBikePrime, MAX_R } from './primes.ts';
export type { ScheduleStep, StepKind } from './program.ts';
export type { Scheme, SchemeOptions } from './schemes/scheme.ts';
export { SCHEMES, type SchemeFamily, type SchemeName } from './schemes/sets.ts';
export type { Threshold } from './thresholds.ts';

function createLab(wasm: LabWasm) {
  return {
    backend: wasm.backend,
    ...ringOperations(wasm),
    ...generators(wasm),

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
      return listPrimes(range);
    },

    /** Looks for the error behind a syndrome. A failure to find it is a result, not an exception. */
    decode(options: DecodingOptions): DecodingResult {
      return new Decoding(wasm, 'decode', options).finish();
    },

    /** The steps of {@link decode}, with all that each one saw and did. */
    decodingSteps(options: DecodingOptions & Stride): Generator<DecodingStep> {
      const decoding = new Decoding(wasm, 'decodingSteps', options, ['stride']);
      return everyNth(decoding.steps(), readStride(options));
    },

    /** A decoder's steps, as plain data to read, or to change and pass as `decoder`. */
    schedule(options: Code & DecoderOptions): ScheduleStep[] {
      readBlockLength('schedule', options, ['d', 't', ...DECODER_OPTIONS]);
      return compileDecoder(wasm, options, options).steps;
    },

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

    /**
     * One of the earlier BIKE schemes, on raw bytes. It is for study, never for secrets.
     *
     * @example
     * const { publicKey, secretKey } = lab.scheme('BIKE3-L1', { decoder: 'd2' }).keygen();
     */
    scheme(name: SchemeName, options?: SchemeOptions): Scheme {
      return createScheme(wasm, name, options);
    },

    /** Clock cycles of the FPGA design in Racing BIKE: a model, and no measure of this package. */
    hardware,
  };
}

export type Lab = ReturnType<typeof createLab>;

/** Loads the lab. It compiles once, however often it is called. */
export async function loadLab(options: WasmOptions = {}): Promise<Lab> {
  checkOptions('loadLab', options, ['backend', 'module']);
  return createLab(await loadLabWasm(options));
}
