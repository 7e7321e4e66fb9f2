/** Runs a decoder in the lab, and sorts what it did by the error that we know it should find. */
import type { DecoderName, DecodingStep, Lab, StepReport } from 'bike-wasm/lab';
import type { Code } from '../parameters.ts';
import { countersOf, toggled } from './counters.ts';

export interface Puzzle extends Code {
  seed: number;
  trial: number;
  /** Consecutive ones in h0, which make the key weak. */
  run: number;
}

/** Entry c counts the positions whose counter is c. */
export interface Histogram {
  errors: number[];
  clean: number[];
}

export interface Frame {
  /** Absent from the first frame, which is the start. */
  step?: StepReport & { gap: number };
  /** How many of the decoder's steps the frame stands for. It shows the last of them. */
  span: number;
  /** The counters as the step saw them. */
  counters: Uint8Array;
  histogram: Histogram;
  /** For a step that may flip only listed positions: the histogram of those. */
  candidates?: Histogram | undefined;
  black: number[];
  gray: number[];
  /** Flips in this frame that removed an error, and that made one. */
  fixed: number;
  broken: number;
  /** All the rest is as the step left it. */
  right: number[];
  wrong: number[];
  missed: number[];
  weight: number;
}

export interface Trace extends Puzzle {
  decoder: DecoderName;
  frames: Frame[];
}

/** A frame of level 5 holds 82 kB of counters, and some decoders take a thousand steps. */
const MAX_FRAMES = 80;

function histogramOf(
  counters: Uint8Array,
  d: number,
  errors: number[],
  among?: number[],
): Histogram {
  const tally = (values: ArrayLike<number>) => {
    const bins = new Uint32Array(d + 1);
    for (let i = 0; i < values.length; i++) (bins[values[i] as number] as number)++;
    return Array.from(bins);
  };
  const at = (positions: number[]) => positions.map((position) => counters[position] ?? 0);
  const listed = new Set(among ?? errors);
  const wrong = tally(at(errors.filter((position) => listed.has(position))));
  const all = tally(among ? at(among) : counters);
  return { errors: wrong, clean: all.map((count, c) => count - (wrong[c] ?? 0)) };
}

function listsOf({ kind, black, gray }: DecodingStep) {
  if (kind === 'black') return { black, gray: [], among: black };
  if (kind === 'gray') return { black: [], gray, among: gray };
  return kind === 'mark' ? { black, gray } : { black: [], gray: [] };
}

export function traceDecoding(lab: Lab, puzzle: Puzzle, decoder: DecoderName): Trace {
  const { r, d, t, seed, trial, run } = puzzle;
  const key = lab.randomKey({ r, d, seed, trial, run });
  const error = lab.randomError({ r, t, seed, trial });
  const input = { r, ...key, syndrome: lab.syndrome({ r, ...key, error }) };
  const options = { ...input, t, decoder, seed, trial };
  const schedule = lab.schedule({ r, d, t, decoder });
  const reports = lab.decode(options).steps;
  const stride = Math.max(1, Math.ceil(reports.length / MAX_FRAMES));

  const planted = new Set(error);
  const counters = countersOf(lab, input);
  const frames: Frame[] = [
    {
      span: 0,
      counters,
      histogram: histogramOf(counters, d, error),
      ...{ black: [], gray: [], fixed: 0, broken: 0, right: [], wrong: [], missed: error },
      weight: lab.weight({ r, polynomial: input.syndrome }),
    },
  ];

  let [done, remaining] = [0, error];
  for (const step of lab.decodingSteps({ ...options, stride })) {
    const span = Math.min(stride, reports.length - done);
    const index = done + span - 1;
    const after = toggled(error, step.error);
    const seen = toggled(after, step.flipped);
    const changed = toggled(remaining, after);
    const stillWrong = new Set(after);
    const broken = changed.filter((position) => stillWrong.has(position)).length;
    const { among, black, gray } = listsOf(step);
    frames.push({
      step: { ...(reports[index] as StepReport), gap: schedule[index]?.gap ?? 0 },
      span,
      counters: step.counters,
      histogram: histogramOf(step.counters, d, seen),
      candidates: among && histogramOf(step.counters, d, seen, among),
      black,
      gray,
      fixed: changed.length - broken,
      broken,
      right: step.error.filter((position) => planted.has(position)),
      wrong: after.filter((position) => !planted.has(position)),
      missed: after.filter((position) => planted.has(position)),
      weight: step.syndromeWeightAfter,
    });
    [done, remaining] = [index + 1, after];
  }
  return { ...puzzle, decoder, frames };
}
