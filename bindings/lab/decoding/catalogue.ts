/** The decoders of the papers, each as a schedule. */

import { type LabWasm, labMajority } from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkChoice, checkInteger, checkOptions } from '../../runtime/options.ts';
import { encodeSchedule, MAX_STEPS, type ScheduleStep, type StepKind } from './schedule.ts';
import { SETTINGS } from './settings.ts';
import {
  type Code,
  EARLY_PARAMETERS,
  gallagerThresholds,
  type Line,
  levelWith,
  maskedThreshold,
  suits,
  type Threshold,
} from './thresholds.ts';

export const DECODERS = [
  'bit-flipping',
  'b',
  'bg',
  'bgb',
  'bgf',
  'bike-flip',
  'backflip',
  'step-by-step',
  'one-round',
  'd1',
  'd2',
  'bf-max',
] as const;
export type DecoderName = (typeof DECODERS)[number];

/** A decoder and its settings. A setting that the decoder has no use for is refused. */
export interface DecoderOptions {
  /** A name (`'bgf'` by default), or a schedule of your own. */
  decoder?: DecoderName | readonly ScheduleStep[] | undefined;
  /** For step-by-step and One-Round, the most single flips. For D2, those of each attempt. */
  iterations?: number | undefined;
  /** One threshold for all iterations, or one for each; the last then serves for the rest. */
  thresholds?: Threshold | readonly Threshold[] | undefined;
  /** The threshold of black and gray steps, and of One-Round's revisits. */
  maskedThreshold?: Threshold | undefined;
  /** The gray gap. For bit-flipping, the margin below the highest counter; for BIKE-Flip, delta. */
  gap?: number | undefined;
  /** For D1 and D2: both blocks in one pass (the default), or one block after the other. */
  order?: 'parallel' | 'sequential' | undefined;
  /** Noisy decoding: stop as soon as the syndrome's weight is at most this. */
  u?: number | undefined;
}

export const DECODER_OPTIONS = ['decoder', ...SETTINGS, 'u'] as const;
/** Counters are bytes. */
export const MAX_D = 255;

/** Gives a decoder the caller's settings or its own defaults, and notes which it asked for. */
class Settings {
  readonly wasm: LabWasm;
  readonly code: Code;
  readonly #options: DecoderOptions;
  readonly #asked = new Set<string>();

  constructor(wasm: LabWasm, code: Code, options: DecoderOptions) {
    this.wasm = wasm;
    this.code = code;
    this.#options = options;
  }

  get<K extends (typeof SETTINGS)[number]>(name: K): DecoderOptions[K] {
    this.#asked.add(name);
    return this.#options[name];
  }

  unused() {
    return SETTINGS.find((name) => this.#options[name] !== undefined && !this.#asked.has(name));
  }

  gap(fallback: number): number {
    return checkInteger('gap', this.get('gap') ?? fallback, 0, MAX_D);
  }

  /** The iterations, counted from 1. */
  iterations(fallback: number): number[] {
    const count = this.get('iterations') ?? Math.min(fallback, MAX_STEPS / 2);
    return Array.from({ length: checkInteger('iterations', count, 1, MAX_STEPS) }, (_, i) => i + 1);
  }

  threshold(iteration: number, fallback: Threshold): Threshold {
    const given = this.get('thresholds') ?? fallback;
    if (!Array.isArray(given)) return given as Threshold;
    return given[Math.min(iteration, given.length) - 1];
  }

  /** One step of this kind in each iteration. */
  repeat(kind: StepKind, count: number, fallback: Threshold): ScheduleStep[] {
    return this.iterations(count).map((iteration) => {
      return { kind, threshold: this.threshold(iteration, fallback), iteration };
    });
  }
}

/** At every level, and in the studies of small codes. */
const GRAY_GAP = 3;

type Decoder = (settings: Settings) => ScheduleStep[];

/**
 * Drucker, Gueron and Kostic: QC-MDPC decoders with several shades of gray, section 4. `first` and
 * `later` are the masked steps that follow the plain one in the first and in later iterations.
 */
function blackGray(iterations: number, first: StepKind[], later: StepKind[]): Decoder {
  return (settings) => {
    const { d } = settings.code;
    const level = suits(settings.code, levelWith(settings.wasm, d, 'bgf'));
    const rule: Threshold = level
      ? { rule: 'line', ...level.line, minimum: labMajority(settings.wasm, d) }
      : { rule: 'exact' };
    const masked = settings.get('maskedThreshold') ?? maskedThreshold(settings.wasm, d);
    const gap = first.includes('gray') ? settings.gap(GRAY_GAP) : 0;
    return settings.repeat('flip', iterations, rule).flatMap((step, i): ScheduleStep[] => {
      const kinds = i === 0 ? first : later;
      if (kinds.length === 0) return [step];
      const mark = { ...step, kind: 'mark', gap: kinds.includes('gray') ? gap : 0 } as const;
      return [mark, ...kinds.map((kind) => ({ ...step, kind, threshold: masked }))];
    });
  };
}

const bitFlipping: Decoder = (settings) => {
  const margin = settings.get('thresholds') === undefined ? settings.gap(0) : 0;
  return settings.repeat('flip', 2 * settings.code.t, { rule: 'maximum', margin });
};

/** Baldelli, Baldi, Chiaraluce and Santini's BF-Max. It needs an iteration for every error. */
const bfMax: Decoder = (settings) => {
  const { t, guessedT } = settings.code;
  return settings.repeat('pick', guessedT ? 2 * t : t, { rule: 'maximum' });
};

/** A line, the exact or the binomial rule is BIKE-Flip's f(S). Any other is used as it is. */
const bikeFlip: Decoder = (settings) => {
  const { d } = settings.code;
  const level = suits(settings.code, levelWith(settings.wasm, d, 'bike-flip'));
  const ease = (f: Threshold, iteration: number): Threshold => {
    if (typeof f !== 'object' || !['line', 'exact', 'binomial'].includes(f?.rule)) return f;
    const margin = settings.gap(level?.delta ?? Math.floor(d / 22));
    const { rule, ...line } = f;
    if (rule === 'line') return { rule: 'bike-flip', iteration, margin, line: line as Line };
    // The floor takes the place of a minimum.
    checkOptions(`in BIKE-Flip, the rule '${rule}'`, f, ['rule']);
    return { rule: 'bike-flip', iteration, margin, ...(rule === 'exact' && { line: rule }) };
  };
  const f: Threshold = level ? { rule: 'line', ...level.line } : { rule: 'exact' };
  const steps = settings.repeat('flip', 7, f);
  return steps.map((step, i) => ({ ...step, threshold: ease(step.threshold, i + 1) }));
};

const backflip: Decoder = (settings) => {
  const early = EARLY_PARAMETERS[settings.code.d];
  const lifetime = early && { alpha: early.alpha, beta: early.beta };
  const steps = settings.repeat('backflip', 12, { rule: 'countdown' });
  return steps.map((step) => ({ ...step, ...lifetime }));
};

const stepByStep: Decoder = (settings) =>
  settings.repeat('random', 4 * settings.code.t, { rule: 'binomial' });

const oneRound: Decoder = (settings) => {
  const { d, t } = settings.code;
  const early = EARLY_PARAMETERS[d];
  const line = suits(settings.code, early);
  const rule: Threshold = line
    ? { rule: 'line', slope: line.slope, intercept: line.intercept, round: 'up' }
    : { rule: 'binomial' };
  const gap = settings.gap(early?.gap ?? Math.min(Math.ceil(d / 7), 10));
  const threshold = settings.get('maskedThreshold') ?? labMajority(settings.wasm, d);
  // The published stop is a weight of the syndrome, which suits other t no better than the line.
  const until = early && (line || settings.get('thresholds') !== undefined) ? early.until : 0;
  return [
    { kind: 'mark', threshold: settings.threshold(1, rule), gap },
    { kind: 'revisit-marked', threshold, until },
    { kind: 'revisit-error', threshold },
    ...settings.iterations(4 * t).map((): ScheduleStep => ({ kind: 'random', threshold })),
  ];
};

/** Bischof, Oder and Güneysu: Efficient Microcontroller Implementation of BIKE, section 4.3. */
const d1: Decoder = (settings) => {
  const order = checkChoice('order', settings.get('order') ?? 'parallel', [
    'parallel',
    'sequential',
  ]);
  const kind = order === 'parallel' ? 'paired-sweep' : 'sweep';
  return gallagerThresholds(settings.wasm, settings.code, settings.iterations(5).length).map(
    (b, i) => {
      return { kind, threshold: settings.threshold(i + 1, b), iteration: i + 1 };
    },
  );
};

/** D1 again and again, with every threshold raised by 0, 1, ... 5. */
const d2: Decoder = (settings) => {
  const attempt = d1(settings);
  return [0, 1, 2, 3, 4, 5].flatMap((raise) =>
    attempt.map((step, i) => ({
      ...step,
      threshold: checkInteger('each threshold of d2', step.threshold, 1, MAX_D) + raise,
      ...(raise > 0 && i === 0 && { restart: true }),
    })),
  );
};

/** Those with `fixed` set run all their steps, as constant-time code must, unless u is given. */
const TABLE: Record<DecoderName, { build: Decoder; fixed?: true }> = {
  'bit-flipping': { build: bitFlipping },
  b: { build: blackGray(4, ['black'], ['black']), fixed: true },
  bg: { build: blackGray(3, ['black', 'gray'], ['black', 'gray']), fixed: true },
  bgb: { build: blackGray(4, ['black', 'gray'], ['black']), fixed: true },
  bgf: { build: blackGray(5, ['black', 'gray'], []), fixed: true },
  'bike-flip': { build: bikeFlip, fixed: true },
  backflip: { build: backflip, fixed: true },
  'step-by-step': { build: stepByStep },
  'one-round': { build: oneRound },
  d1: { build: d1 },
  d2: { build: d2 },
  'bf-max': { build: bfMax },
};

/** A decoder, ready for C to run to its end. */
export interface CompiledDecoder {
  steps: ScheduleStep[];
  /** The syndrome weight that counts as decoded. */
  u: number;
  /** The schedule, as C reads it. */
  encoded: Float64Array;
}

/** Checks d, t and the decoder's options. r must be checked already, and unknown options refused. */
export function compileDecoder(
  wasm: LabWasm,
  code: Code,
  options: DecoderOptions,
): CompiledDecoder {
  checkInteger('d, the weight of h0 and of h1,', code.d, 1, Math.min(MAX_D, code.r));
  checkInteger('t', code.t, 1, code.r);
  const u = checkInteger('u', options.u ?? 0, 0, code.r);
  const { decoder = 'bgf' } = options;
  const { build, fixed } = Array.isArray(decoder)
    ? { build: () => decoder.map((step: ScheduleStep) => ({ ...step })), fixed: true }
    : TABLE[checkChoice('decoder', decoder, DECODERS)];

  const settings = new Settings(wasm, code, options);
  const steps = build(settings);
  const unused = settings.unused();
  if (unused) {
    const which = Array.isArray(decoder) ? 'a schedule' : `the decoder '${decoder}', as set up,`;
    throw new BikeError('INVALID_PARAMETER', `${which} has no use for the option ${unused}`);
  }
  return { steps, u, encoded: encodeSchedule(wasm, code, steps, fixed ? options.u : u) };
}
