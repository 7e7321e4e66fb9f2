// The bit-flipping decoders, for any r, d and thresholds.
// An error or a set of positions is a BigInt of 2r bits: e0 below, e1 above.
import { fromBits, multiplySparse, toBits, weight } from './ring.ts';

/** A parity check, with h0 and h1 as lists of positions. */
export interface Code {
  r: number;
  h0: number[];
  h1: number[];
}

export const splitError = (r: number, error: bigint) => [
  BigInt.asUintN(r, error),
  error >> BigInt(r),
];

export function syndromeOf({ r, h0, h1 }: Code, error: bigint) {
  const [e0, e1] = splitError(r, error);
  return multiplySparse(r, e0, h0) ^ multiplySparse(r, e1, h1);
}

/** For each of the r bits of one block, how many of its parity checks are unsatisfied. */
export function blockCounters(r: number, syndrome: bigint, positions: Iterable<number>) {
  const bits = toBits(r, syndrome);
  const counts = new Uint16Array(r);
  for (const k of positions) {
    for (let j = 0; j < r; j++) counts[j] += bits[j + k < r ? j + k : j + k - r];
  }
  return counts;
}

/** The counters of all 2r bits. */
export function counters({ r, h0, h1 }: Code, syndrome: bigint) {
  const counts = new Uint16Array(2 * r);
  counts.set(blockCounters(r, syndrome, h0));
  counts.set(blockCounters(r, syndrome, h1), r);
  return counts;
}

/** The set of positions whose counter reaches the threshold. */
export const atLeast = (counts: Uint16Array, threshold: number) =>
  fromBits(new Uint8Array(counts.map((count) => (count >= threshold ? 1 : 0))));

/** A decoding in progress. `trace` has [threshold, syndrome weight before, error weight after]. */
export class Decoding {
  error = 0n;
  trace: number[][] = [];

  constructor(
    readonly code: Code,
    public syndrome: bigint,
  ) {}

  /** Flips every allowed bit whose counter reaches the threshold. Returns the counters. */
  step(threshold: number, allowed = -1n) {
    const counts = counters(this.code, this.syndrome);
    const flips = atLeast(counts, threshold) & allowed;
    this.error ^= flips;
    this.trace.push([threshold, weight(this.syndrome), weight(this.error)]);
    this.syndrome ^= syndromeOf(this.code, flips);
    return counts;
  }
}

export interface BgfRule {
  threshold(syndromeWeight: number): number;
  grayGap?: number;
  iterations?: number;
}

/** Black-Gray-Flip, the decoder of version 5.1. */
export function decodeBgf(code: Code, syndrome: bigint, rule: BgfRule) {
  const { threshold, grayGap = 3, iterations = 5 } = rule;
  const decoding = new Decoding(code, syndrome);
  const first = threshold(weight(syndrome));
  const counts = decoding.step(first);
  const black = atLeast(counts, first);
  const gray = atLeast(counts, first - grayGap) ^ black;
  const maskedThreshold = Math.ceil((code.h0.length + 1) / 2) + 1;
  decoding.step(maskedThreshold, black);
  decoding.step(maskedThreshold, gray);
  for (let i = 1; i < iterations; i++) decoding.step(threshold(weight(decoding.syndrome)));
  return decoding;
}

export interface BikeFlipRule {
  slope: number;
  intercept: number;
  delta: number;
  iterations?: number;
}

/** BIKE-Flip's threshold in step 1, 2, ..., in floating point as the specification states it. */
export function bikeFlipThreshold(
  { slope, intercept, delta }: BikeFlipRule,
  d: number,
  step: number,
  firstWeight: number,
  currentWeight: number,
) {
  const line = (syndromeWeight: number) => slope * syndromeWeight + intercept;
  const [start, majority] = [line(firstWeight), (d + 1) / 2];
  const descent = [start, (2 * start + majority) / 3, (start + 2 * majority) / 3];
  return Math.ceil(Math.max(line(currentWeight), (descent[step - 1] ?? majority) + delta));
}

/** BIKE-Flip, the decoder of version 5.2. */
export function decodeBikeFlip(code: Code, syndrome: bigint, rule: BikeFlipRule) {
  const decoding = new Decoding(code, syndrome);
  for (let step = 1; step <= (rule.iterations ?? 7); step++) {
    const weights = [weight(syndrome), weight(decoding.syndrome)] as const;
    decoding.step(bikeFlipThreshold(rule, code.h0.length, step, ...weights));
  }
  return decoding;
}
