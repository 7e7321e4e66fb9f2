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
   * The least counter at which a position is more likely wrong than right. The errors left are
   * estimated from S, or with `'countdown'` taken as t less the weight of the estimate.
   */
  | { rule: 'binomial' | 'countdown' }
  /** BIKE-Flip's, in an iteration counted from 1. With no line it eases the binomial threshold. */
  | { rule: 'bike-flip'; iteration: number; margin: number; line?: Line };

export interface Code {
  r: number;
  d: number;
  t: number;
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
    return { level, t: field(native.LAB_LEVEL_T), line, delta: field(native.LAB_LEVEL_DELTA) };
  }
  return undefined;
}

interface EarlyParameters extends Line {
  gap: number;
  until: number;
  alpha: number;
  beta: number;
}

/** One-Round's line, gap and stop, and Backflip's lifetimes, by d: BIKE-1 and 2, then BIKE-3. */
export const EARLY_PARAMETERS: Record<number, EarlyParameters> = {
  71: { slope: 0.0069721, intercept: 13.53, gap: 10, until: 3000, alpha: 1.1, beta: 0.45 },
  103: { slope: 0.0052936, intercept: 15.932, gap: 8, until: 7000, alpha: 1.41, beta: 0.36 },
  137: { slope: 0.0043536, intercept: 17.489, gap: 10, until: 12000, alpha: 1, beta: 0.45 },
  67: { slope: 0.0060515, intercept: 13.209, gap: 10, until: 3000, alpha: 1.16, beta: 0.46 },
  99: { slope: 0.0046692, intercept: 15.561, gap: 10, until: 7000, alpha: 1.4, beta: 0.4 },
  133: { slope: 0.0038459, intercept: 17.061, gap: 10, until: 12000, alpha: 0.9, beta: 0.44 },
};

/** The least counter above d / 2, which is (d + 1) / 2 for an odd d. */
export const majority = (d: number) => (d >> 1) + 1;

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
export function gallagerThresholds({ r, d, t }: Code, iterations: number): number[] {
  const p0 = t / (2 * r);
  let p = p0;
  return Array.from({ length: iterations }, () => {
    const q = (1 - (1 - 2 * p) ** (2 * d - 1)) / 2;
    if (q === 0) return Math.min(majority(d) + 1, d);
    let b = d >> 1 || 1;
    while (b < d && (1 - p0) / p0 > ((1 - q) / q) ** (2 * b - d + 1)) b++;
    p = p0 * binomialTail(d - 1, q, d - b) + (1 - p0) * binomialTail(d - 1, q, b);
    return b;
  });
}
