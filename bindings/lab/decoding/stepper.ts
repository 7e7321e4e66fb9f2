/** Runs a decoder, to its end or one step at a time. */
import * as native from '../../generated/lab.ts';
import { readSeed, SEED_OPTIONS, type Seed } from '../instances/generators.ts';
import {
  encodedBytes,
  type Polynomial,
  polynomialAt,
  positionsOf,
  readDense,
  readKey,
  toList,
} from '../ring/polynomials.ts';
import { readBlockLength } from '../ring/primes.ts';
import { recordAt } from '../traces.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from './catalogue.ts';
import { describeRule } from './describe.ts';
import type { StepKind } from './schedule.ts';
import { levelWith } from './thresholds.ts';

/** The seed matters to decoders that pick positions at random. */
export interface DecodingOptions extends DecoderOptions, Seed {
  r: number;
  h0: Polynomial;
  h1: Polynomial;
  syndrome: Polynomial;
  /**
   * The number of errors that derived thresholds assume. By default it is an estimate from the
   * weight of the syndrome, or a level's t if d is that level's and r or the estimate fits it too.
   */
  t?: number | undefined;
}

export interface StepReport {
  kind: StepKind;
  /** Counted from 1. */
  iteration: number;
  /** Whether the step began again from the first syndrome. */
  restart: boolean;
  threshold: number;
  /** Before the step. */
  syndromeWeight: number;
  syndromeWeightAfter: number;
  /** Of the estimate, after the step. */
  errorWeight: number;
  /** How many positions the step changed. */
  flips: number;
}

export interface DecodingResult {
  /** The estimate: positions below 2r, in rising order. */
  error: number[];
  steps: StepReport[];
  /** What is left of the syndrome. */
  residual: Uint8Array;
  /** Whether its weight is at most u. The estimate may still differ from the true error. */
  decoded: boolean;
  /** The thresholds that ran, in words. */
  rule: string;
}

/** Lists hold positions below 2r, in rising order. */
export interface DecodingStep extends StepReport {
  /** Before the step. */
  syndrome: Uint8Array;
  syndromeAfter: Uint8Array;
  /** Of all 2r positions, before the step. */
  counters: Uint8Array;
  flipped: number[];
  /** As the latest `'mark'` step left them. */
  black: number[];
  gray: number[];
  /** The estimate, after the step. */
  error: number[];
}

/** A call sets the decoder up again, so a trace runs a few steps ahead of its reader. */
const STEPS_PER_CALL = 16;

/** How far an estimate of t may stray from a level's, as a share of it: some five deviations. */
const ESTIMATE_SPREAD = 0.15;

function assumedErrors(wasm: native.LabWasm, r: number, d: number, syndrome: Uint8Array): number {
  const estimate = native.labErrorsBehind(wasm, r, d, native.labWeight(wasm, r, syndrome));
  const level = levelWith(wasm, d, 'bgf');
  if (level && (r === level.r || Math.abs(estimate / level.t - 1) < ESTIMATE_SPREAD)) {
    return Math.min(level.t, r);
  }
  // A syndrome that is half ones gives no estimate. Past r / d errors, most come to that.
  return Math.max(1, Math.round(Math.min(estimate, r / d)));
}

/** One decoding: the checked inputs, and the state that C leaves between calls. */
export class Decoding {
  readonly #wasm: native.LabWasm;
  readonly #r: number;
  readonly #key: ReturnType<typeof readKey>;
  readonly #syndrome: Uint8Array;
  readonly #decoder: ReturnType<typeof compileDecoder>;
  readonly #seed: ReturnType<typeof readSeed>;
  readonly #latest: Uint8Array;
  readonly #notes: Uint8Array;

  constructor(
    wasm: native.LabWasm,
    caller: string,
    options: DecodingOptions,
    others: string[] = [],
  ) {
    const known = ['h0', 'h1', 'syndrome', 't', ...DECODER_OPTIONS, ...SEED_OPTIONS, ...others];
    const r = readBlockLength(caller, options, known);
    this.#wasm = wasm;
    this.#r = r;
    this.#key = readKey(wasm, r, options.h0, options.h1);
    this.#syndrome = readDense('syndrome', options.syndrome, r);
    const { d } = this.#key;
    const t = options.t ?? assumedErrors(wasm, r, d, this.#syndrome);
    this.#decoder = compileDecoder(wasm, { r, d, t, guessedT: options.t === undefined }, options);
    this.#seed = readSeed(options);
    this.#latest = new Uint8Array(native.labFrameBytes(wasm, r));
    this.#notes = new Uint8Array(4 * r);
  }

  #advance(first: number, count: number, traced: boolean) {
    const { steps, encoded } = this.#decoder;
    const { d, h } = this.#key;
    const sizes = [this.#r, d, steps.length, first, count] as const;
    const arrays = [this.#latest, this.#notes, encoded, h, this.#syndrome] as const;
    const run = native.labDecode(this.#wasm, ...sizes, ...this.#seed, traced, ...arrays);
    const reports = steps.slice(first, first + run.result).map((step, i): StepReport => {
      const field = recordAt(run.reports, i * native.LAB_REPORT_FIELDS);
      return {
        kind: step.kind,
        iteration: step.iteration ?? first + i + 1,
        restart: step.restart ?? false,
        threshold: field(native.LAB_REPORT_THRESHOLD),
        syndromeWeight: field(native.LAB_REPORT_WEIGHT_BEFORE),
        syndromeWeightAfter: field(native.LAB_REPORT_WEIGHT_AFTER),
        errorWeight: field(native.LAB_REPORT_ERROR_WEIGHT),
        flips: field(native.LAB_REPORT_FLIPS),
      };
    });
    return { reports, frames: run.frames };
  }

  /** The positions in the two blocks of a frame that start at `index`. */
  #positions(frame: Uint8Array, index: number): number[] {
    const bytes = encodedBytes(this.#r);
    const blocks = frame.subarray(index * bytes, (index + 2) * bytes);
    return toList(positionsOf(this.#wasm, this.#r, blocks));
  }

  finish(): DecodingResult {
    const { reports } = this.#advance(0, this.#decoder.steps.length, false);
    const residual = polynomialAt(this.#r, this.#latest, native.LAB_FRAME_SYNDROME);
    const decoded = native.labWeight(this.#wasm, this.#r, residual) <= this.#decoder.u;
    const error = this.#positions(this.#latest, native.LAB_FRAME_ERROR);
    return { error, steps: reports, residual, decoded, rule: describeRule(this.#decoder.steps) };
  }

  *steps(): Generator<DecodingStep> {
    const [r, size] = [this.#r, this.#latest.length];
    let [black, gray]: [number[], number[]] = [[], []];
    for (let first = 0; ; first += STEPS_PER_CALL) {
      const { reports, frames } = this.#advance(first, STEPS_PER_CALL, true);
      for (const [i, report] of reports.entries()) {
        const frame = frames.subarray(i * size, (i + 1) * size);
        if (report.kind === 'mark' || report.restart) {
          black = this.#positions(frame, native.LAB_FRAME_BLACK);
          gray = this.#positions(frame, native.LAB_FRAME_GRAY);
        }
        yield {
          ...report,
          syndrome: polynomialAt(r, frame, native.LAB_FRAME_SYNDROME_BEFORE),
          syndromeAfter: polynomialAt(r, frame, native.LAB_FRAME_SYNDROME),
          counters: frame.slice(-2 * r),
          flipped: this.#positions(frame, native.LAB_FRAME_FLIPPED),
          black: [...black],
          gray: [...gray],
          error: this.#positions(frame, native.LAB_FRAME_ERROR),
        };
      }
      if (reports.length < STEPS_PER_CALL) return;
    }
  }
}
