/** The lab's calls for decoding. */
import type { LabWasm } from '../../generated/lab.ts';
import { readBlockLength } from '../ring/primes.ts';
import { everyNth, readStride, type Stride } from '../traces.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from './catalogue.ts';
import { type PrangeOptions, type PrangeStep, prangeCost, prangeSteps } from './prange.ts';
import type { ScheduleStep } from './schedule.ts';
import {
  Decoding,
  type DecodingOptions,
  type DecodingResult,
  type DecodingStep,
} from './stepper.ts';
import type { Code } from './thresholds.ts';

export function decodingCalls(wasm: LabWasm) {
  return {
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
    schedule(options: Pick<Code, 'r' | 'd' | 't'> & DecoderOptions): ScheduleStep[] {
      readBlockLength('schedule', options, ['d', 't', ...DECODER_OPTIONS]);
      return compileDecoder(wasm, options, options).steps;
    },

    /** The tries of Prange's attack, which needs only the public key, up to the one that succeeds. */
    prangeSteps(options: PrangeOptions): Generator<PrangeStep> {
      return prangeSteps(wasm, options);
    },

    /** How many tries that is expected to take. */
    prangeCost,
  };
}
