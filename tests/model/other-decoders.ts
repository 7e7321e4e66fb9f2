// The decoders that the KEM does not use, each as its own plain loop, with no schedules.
import { atLeast, type Code, counters, Decoding } from './decoder.ts';
import { fromBits, fromPositions, toBits, toPositions, weight } from './ring.ts';
import { binomialThreshold, errorsBehind } from './thresholds.ts';

/** B, BG and BGB. `gray(i)` tells whether iteration i, from 0, has a gray step. */
export function decodeBlackGray(
  code: Code,
  syndrome: bigint,
  { threshold, iterations, gap, gray },
) {
  const decoding = new Decoding(code, syndrome);
  const masked = Math.ceil((code.h0.length + 1) / 2) + 1;
  for (let i = 0; i < iterations; i++) {
    const T = threshold(weight(decoding.syndrome), weight(decoding.error));
    const counts = decoding.step(T);
    decoding.step(masked, atLeast(counts, T));
    if (gray(i)) decoding.step(masked, atLeast(counts, T - gap) ^ atLeast(counts, T));
  }
  return decoding;
}

/** `threshold` takes the highest counter. */
export function decodeBitFlipping(code: Code, syndrome: bigint, { threshold, iterations, u = 0 }) {
  const decoding = new Decoding(code, syndrome);
  for (let i = 0; i < iterations && weight(decoding.syndrome) > u; i++) {
    decoding.step(threshold(counters(code, decoding.syndrome).reduce((a, b) => Math.max(a, b))));
  }
  return decoding;
}

/** A decoding that flips one position at a time. It keeps the same trace. */
class Serial {
  trace: number[][] = [];
  ones = new Set<number>();
  bits: Uint8Array;

  constructor(
    readonly code: Code,
    syndrome: bigint,
  ) {
    this.bits = toBits(code.r, syndrome);
  }

  get error() {
    return fromPositions(this.ones);
  }

  get weight() {
    return this.bits.reduce((sum, bit) => sum + bit, 0);
  }

  checksOf(position: number) {
    const { r, h0, h1 } = this.code;
    return (position < r ? h0 : h1).map((k) => (position + k) % r);
  }

  counter(position: number) {
    return this.checksOf(position).reduce((sum, check) => sum + this.bits[check], 0);
  }

  flip(position: number) {
    if (!this.ones.delete(position)) this.ones.add(position);
    for (const check of this.checksOf(position)) this.bits[check] ^= 1;
  }

  /** Flips, all at once, those of the positions whose counter reaches the threshold. */
  visit(positions: number[], threshold: number) {
    const due = positions.filter((position) => this.counter(position) >= threshold);
    for (const position of due) this.flip(position);
    return due.length > 0;
  }

  /** Runs `act` as one step, which is left out of the trace if it returns false. */
  step(threshold: number, act: () => unknown) {
    const before = this.weight;
    return act() !== false && this.trace.push([threshold, before, this.ones.size]) > 0;
  }

  /** Tries random positions of random unsatisfied checks, drawing as the lab does. */
  randomStep(threshold: number, seed: number) {
    const { r, h0, h1 } = this.code;
    const below = splitMix([0, 3, this.trace.length], seed);
    const unsatisfied = [...this.bits.keys()].filter((check) => this.bits[check]);
    const offsets = [...h0, ...h1];
    return this.step(threshold, () => {
      for (let tries = Math.max(8 * r, 1024); tries > 0; tries--) {
        const [check, member] = [unsatisfied[below(unsatisfied.length)], below(offsets.length)];
        const position = ((check - offsets[member] + r) % r) + (member < h0.length ? 0 : r);
        if (this.visit([position], threshold)) return true;
      }
      return false;
    });
  }
}

/** SplitMix64, branched by each label in turn. Returns the draw of an integer below n. */
function splitMix(labels: number[], seed: number) {
  let state = BigInt(seed);
  const mix = (z: bigint, shift: bigint, by: bigint) => BigInt.asUintN(64, (z ^ (z >> shift)) * by);
  const next = () => {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    return mix(mix(mix(state, 30n, 0xbf58476d1ce4e5b9n), 27n, 0x94d049bb133111ebn), 31n, 1n);
  };
  for (const label of labels) state = next() ^ BigInt(label);
  return (n: number) => Number(((next() >> 17n) * BigInt(n)) >> 47n);
}

/** As in the second round's specification, with a time of death for each flip. */
export function decodeBackflip(code: Code, syndrome: bigint, { t, iterations, alpha, beta }) {
  const run = new Serial(code, syndrome);
  const deaths = new Map<number, number>();
  for (let time = 1; time <= iterations; time++) {
    const left = Math.max(t - run.ones.size, 1);
    const T = binomialThreshold(code.r, code.h0.length, left, run.weight);
    run.step(T, () => {
      const counts = Array.from({ length: 2 * code.r }, (_, position) => run.counter(position));
      for (const [position, count] of counts.entries()) {
        if (count < T) continue;
        const lifetime = Math.min(Math.max(Math.floor(alpha + beta * (count - T)), 1), 5);
        if (!deaths.delete(position)) deaths.set(position, time + lifetime);
        run.flip(position);
      }
      if (run.weight === 0) return;
      for (const [position, death] of deaths) {
        if (death === time && deaths.delete(position)) run.flip(position);
      }
    });
  }
  return run;
}

export function decodeStepByStep(code: Code, syndrome: bigint, { t, seed }) {
  const run = new Serial(code, syndrome);
  const [r, d] = [code.r, code.h0.length];
  while (run.weight > 0 && run.trace.length < 4 * t) {
    const left = run.ones.size === 0 ? t : errorsBehind(r, d, t, run.weight);
    if (!run.randomStep(binomialThreshold(r, d, left, run.weight), seed)) break;
  }
  return run;
}

/** BF-Max, breaking ties as the lab does. */
export function decodeBfMax(code: Code, syndrome: bigint, { iterations, seed }) {
  const run = new Serial(code, syndrome);
  while (run.weight > 0 && run.trace.length < iterations) {
    const counts = counters(code, fromBits(run.bits));
    const highest = counts.reduce((a, b) => Math.max(a, b));
    const tied = [...counts.keys()].filter((position) => counts[position] === highest);
    const below = splitMix([0, 3, run.trace.length], seed);
    run.step(highest, () => run.flip(tied[below(tied.length)]));
  }
  return run;
}

export function decodeOneRound(code: Code, syndrome: bigint, { t, threshold, gap, until, seed }) {
  const run = new Serial(code, syndrome);
  const majority = Math.ceil((code.h0.length + 1) / 2);
  const counts = counters(code, syndrome);
  const T = threshold(run.weight);
  const marked = toPositions(atLeast(counts, T - gap)).sort((a, b) => counts[b] - counts[a]);
  const revisit = (positions: number[]) => positions.filter((p) => run.visit([p], majority)).length;

  run.step(T, () => void run.visit(marked, T));
  if (run.weight > 0) {
    run.step(majority, () => {
      while (run.weight > until && revisit(marked) > 0);
    });
  }
  if (run.weight > 0) run.step(majority, () => revisit(toPositions(run.error)));
  while (run.weight > 0 && run.trace.length < 3 + 4 * t && run.randomStep(majority, seed));
  return run;
}

/** Bischof, Oder and Güneysu, Algorithms 1.2 (sequential) and 1.4 (parallel). */
export function decodeD1(code: Code, syndrome: bigint, { thresholds, order, u = 0 }) {
  const { r } = code;
  const run = new Serial(code, syndrome);
  for (const b of thresholds) {
    if (run.weight <= u) break;
    run.step(b, () => {
      if (order === 'sequential') for (let j = 0; j < 2 * r; j++) run.visit([j], b);
      else for (let j = 0; j < r; j++) run.visit([j, r + j], b);
    });
  }
  return run;
}

/** Algorithm 1.3. */
export function decodeD2(code: Code, syndrome: bigint, { thresholds, order }) {
  const trace = [];
  for (let raise = 0; ; raise++) {
    const run = decodeD1(code, syndrome, { thresholds: thresholds.map((b) => b + raise), order });
    trace.push(...run.trace);
    if (run.weight === 0 || raise === 5) return { trace, error: run.error };
  }
}
