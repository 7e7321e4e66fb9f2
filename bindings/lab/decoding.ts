/** Runs a decoder, to its end or one step at a time. */
import * as native from '../generated/lab.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from './decoders.ts';
import { readSeed, SEED_OPTIONS, type Seed } from './generators.ts';
import {
  encodedBytes,
  type Polynomial,
  polynomialAt,
  positionsOf,
  readDense,
  readKey,
} from './polynomials.ts';
import type { StepKind } from './program.ts';
import { readBlockLength } from './ring.ts';
import { levelWith } from './thresholds.ts';
import { recordAt } from './traces.ts';

/** The seed matters to decoders that pick positions at random. */
export interface DecodingOptions extends DecoderOptions, Seed {
  r: number;
  h0: Polynomial;
  h1: Polynomial;
  syndrome: Polynomial;
  /**
   * The number of errors that derived thresholds assume. By default it is that of the level with
   * the same d, or else an estimate from the weight of the syndrome.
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

function assumedErrors(wasm: native.LabWasm, r: number, d: number, syndrome: Uint8Array): number {
  const level = levelWith(wasm, d, 'bgf');
  if (level) return Math.min(level.t, r);
  const estimate = native.labErrorsBehind(wasm, r, d, native.labWeight(wasm, r, syndrome));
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
  readonly #state: Uint8Array;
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
    this.#syndrome = readDense('syndrome', options.syndrome, r).slice();
    const { d } = this.#key;
    const t = options.t ?? assumedErrors(wasm, r, d, this.#syndrome);
    this.#decoder = compileDecoder(wasm, { r, d, t }, options);
    this.#seed = readSeed(options);
    this.#state = new Uint8Array(native.LAB_STATE_POLYNOMIALS * encodedBytes(r));
    this.#notes = new Uint8Array(4 * r);
  }

  #advance(first: number, count: number, traced: boolean) {
    const { steps, program } = this.#decoder;
    const { d, h } = this.#key;
    const sizes = [this.#r, d, steps.length, first, count] as const;
    const arrays = [this.#state, this.#notes, program, h, this.#syndrome] as const;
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
    return { reports, counters: run.counters };
  }

  #residual(): Uint8Array {
    return polynomialAt(this.#r, this.#state, native.LAB_STATE_SYNDROME);
  }

  /** The positions in the two blocks of the state that start at `index`. */
  #positions(index: number): number[] {
    const r = this.#r;
    const block = (b: number) =>
      positionsOf(this.#wasm, r, polynomialAt(r, this.#state, index + b));
    return [...block(0), ...block(1).map((j) => r + j)];
  }

  finish(): DecodingResult {
    const { reports } = this.#advance(0, this.#decoder.steps.length, false);
    const residual = this.#residual();
    const decoded = native.labWeight(this.#wasm, this.#r, residual) <= this.#decoder.u;
    return { error: this.#positions(native.LAB_STATE_ERROR), steps: reports, residual, decoded };
  }

  *steps(): Generator<DecodingStep> {
    for (let index = 0; ; index++) {
      const before = this.#residual();
      const { reports, counters } = this.#advance(index, 1, true);
      const [report] = reports;
      if (!report) return;
      yield {
        ...report,
        syndrome: index === 0 || report.restart ? this.#syndrome.slice() : before,
        syndromeAfter: this.#residual(),
        counters,
        flipped: this.#positions(native.LAB_STATE_FLIPPED),
        black: this.#positions(native.LAB_STATE_BLACK),
        gray: this.#positions(native.LAB_STATE_GRAY),
        error: this.#positions(native.LAB_STATE_ERROR),
      };
    }
  }
}
