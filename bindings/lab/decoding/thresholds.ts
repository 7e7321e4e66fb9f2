/** Rules for thresholds, and the published values that decoders take by default. */
import * as native from '../../generated/lab.ts';
import { recordAt } from '../traces.ts';

/** slope S + intercept, where S is the weight of the syndrome. */
export interface Line {
  slope: number;
  intercept: number;
}

/** A position flips when its counter reaches the threshold. A number is a fixed threshold. */
export type Threshold =
  | number
  /** A line, rounded down by default, and never below `minimum` (1 by default). */
  | ({ rule: 'line'; round?: 'down' | 'up'; minimum?: number } & Line)
  /** The highest counter, less the margin. */
  | { rule: 'maximum'; margin?: number }
  /**
   * The least counter at which a position is more likely wrong than right, with t errors assumed
   * throughout, and never below `minimum`, which is (d + 1) / 2 by default.
   */
  | { rule: 'exact'; minimum?: number }
  /**
   * The same for the errors that are left, which are estimated from S, or with `'countdown'` taken
   * as t less the weight of the estimate.
   */
  | { rule: 'binomial' | 'countdown' }
  /** BIKE-Flip's, in an iteration counted from 1. It eases a line, the exact threshold, or with
   * no `line` the binomial one. */
  | { rule: 'bike-flip'; iteration: number; margin: number; line?: Line | 'exact' };

export interface Code {
  r: number;
  d: number;
  t: number;
  /** Whether d was left to a level, whose thresholds then apply at any t. */
  levelD?: boolean;
  /** Whether t is a guess from the syndrome. */
  guessedT?: boolean;
}

/** The KEM's parameter set with this d, if there is one. */
export function levelWith(wasm: native.LabWasm, d: number, decoder: 'bgf' | 'bike-flip') {
  for (const level of [1, 3, 5]) {
    const field = recordAt(native.labLevel(wasm, level, decoder === 'bike-flip').fields, 0);
    if (field(native.LAB_LEVEL_D) !== d) continue;
    const line = {
      slope: field(native.LAB_LEVEL_SLOPE),
      intercept: field(native.LAB_LEVEL_INTERCEPT),
    };
    const [r, t] = [field(native.LAB_LEVEL_R), field(native.LAB_LEVEL_T)];
    return { r, t, line, delta: field(native.LAB_LEVEL_DELTA) };
  }
  return undefined;
}

/** Whether thresholds that were published for this d and `published.t` apply to a code. */
export function suits<T extends { t: number }>(code: Code, published: T | undefined) {
  return code.levelD || code.t === published?.t ? published : undefined;
}

interface EarlyParameters extends Line {
  t: number;
  gap: number;
  until: number;
  alpha: number;
  beta: number;
}

/** One-Round's line, gap and stop, and Backflip's lifetimes, by d: BIKE-1 and 2, then BIKE-3. */
export const EARLY_PARAMETERS: Record<number, EarlyParameters> = {
  71: { t: 134, slope: 0.0069721, intercept: 13.53, gap: 10, until: 3000, alpha: 1.1, beta: 0.45 },
  103: {
    t: 199,
    slope: 0.0052936,
    intercept: 15.932,
    gap: 8,
    until: 7000,
    alpha: 1.41,
    beta: 0.36,
  },
  137: { t: 264, slope: 0.0043536, intercept: 17.489, gap: 10, until: 12000, alpha: 1, beta: 0.45 },
  67: {
    t: 154,
    slope: 0.0060515,
    intercept: 13.209,
    gap: 10,
    until: 3000,
    alpha: 1.16,
    beta: 0.46,
  },
  99: { t: 226, slope: 0.0046692, intercept: 15.561, gap: 10, until: 7000, alpha: 1.4, beta: 0.4 },
  133: {
    t: 300,
    slope: 0.0038459,
    intercept: 17.061,
    gap: 10,
    until: 12000,
    alpha: 0.9,
    beta: 0.44,
  },
};

/** The threshold of black and gray steps: one above the majority, where d leaves room. */
export const maskedThreshold = (wasm: native.LabWasm, d: number) =>
  Math.min(native.labMajority(wasm, d) + 1, d);

/** P[Bin(n, p) >= least]. */
function binomialTail(n: number, p: number, least: number): number {
  let tail = 0;
  for (let k = n, ways = 1; k >= least; ways *= k / (n - k + 1), k--) {
    tail += ways * p ** k * (1 - p) ** (n - k);
  }
  return tail;
}

/**
 * Gallager's threshold for each iteration. p is the chance that a position is still wrong, and q
 * that the other positions of a check hold an odd number of errors.
 */
export function gallagerThresholds(
  wasm: native.LabWasm,
  { r, d, t }: Code,
  iterations: number,
): number[] {
  const p0 = t / (2 * r);
  let p = p0;
  return Array.from({ length: iterations }, () => {
    const q = (1 - (1 - 2 * p) ** (2 * d - 1)) / 2;
    if (q === 0) return maskedThreshold(wasm, d);
    let b = d >> 1 || 1;
    while (b < d && (1 - p0) / p0 > ((1 - q) / q) ** (2 * b - d + 1)) b++;
    p = p0 * binomialTail(d - 1, q, d - b) + (1 - p0) * binomialTail(d - 1, q, b);
    return b;
  });
}
