/** Runs a decoder in the lab, and sorts what it did by the error that we know it should find. */
import type { DecoderName, DecodingStep, Lab, StepReport } from 'bike-wasm/lab';
import { CODES, type Code } from '../parameters.ts';
import { countersOf, toggled } from './counters.ts';

export interface Puzzle extends Code {
  seed: number;
  trial: number;
  /** Consecutive ones in h0, which make the key weak. */
  run: number;
  /** Those that are given stand in for what the seed would draw. */
  h0?: number[] | undefined;
  h1?: number[] | undefined;
  error?: number[] | undefined;
}

/** Entry c counts the positions whose counter is c. */
export interface Histogram {
  errors: number[];
  clean: number[];
}

export interface Frame {
  /** Absent from the first frame, which is the start. */
  step?: Pick<StepReport, 'kind' | 'threshold' | 'restart'> & { gap: number };
  /** Before the step. The page counts from it again, since a thousand frames of counters are large. */
  syndrome: Uint8Array;
  histogram: Histogram;
  /** For a step that may flip only listed positions: the histogram of those. */
  candidates?: Histogram | undefined;
  black: number[];
  gray: number[];

  /** All the rest is as the step left it. */
  right: number[];
  wrong: number[];
  missed: number[];
  weight: number;
}

export interface Trace extends Puzzle {
  decoder: DecoderName;
  h0: number[];
  h1: number[];
  /** The start, and then one for each step. */
  frames: Frame[];
}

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

/** Their thresholds are part of a level. The lab would fit others to any other number of errors. */
const FIXED_BY_LEVEL: DecoderName[] = ['bgf', 'bike-flip', 'b', 'bg', 'bgb'];

const MARKS_GRAY: DecoderName[] = ['bgf', 'bg', 'bgb'];

/** What the lab is told, so that Alice's decoder stays as it is when the errors grow. */
export function setUp({ r, d, t }: Code, decoder: DecoderName) {
  const level = Object.values(CODES).find((code) => code.d === d);
  if (level) return { r, d, t: FIXED_BY_LEVEL.includes(decoder) ? level.t : t, decoder };
  // With a toy's few checks for each bit, the usual gap would turn half of all bits gray.
  return { r, d, t, decoder, ...(MARKS_GRAY.includes(decoder) && { gap: 1 }) };
}

export function traceDecoding(lab: Lab, puzzle: Puzzle, decoder: DecoderName): Trace {
  const { r, d, t, seed, trial, run } = puzzle;
  const drawn = lab.randomKey({ r, d, seed, trial, run });
  const key = { h0: puzzle.h0 ?? drawn.h0, h1: puzzle.h1 ?? drawn.h1 };
  const error = puzzle.error ?? lab.randomError({ r, t, seed, trial });
  const input = { r, ...key, syndrome: lab.syndrome({ r, ...key, error }) };
  const { d: _, ...setting } = setUp(puzzle, decoder);
  const schedule = lab.schedule({ d, ...setting });

  const planted = new Set(error);

  const frames: Frame[] = [
    {
      syndrome: input.syndrome,
      histogram: histogramOf(countersOf(lab, input), d, error),
      ...{ black: [], gray: [], right: [], wrong: [], missed: error },
      weight: lab.weight({ r, polynomial: input.syndrome }),
    },
  ];

  for (const step of lab.decodingSteps({ ...input, ...setting, seed, trial })) {
    const { kind, threshold, restart, syndrome } = step;
    const after = toggled(error, step.error);
    const seen = toggled(after, step.flipped);
    const { among, black, gray } = listsOf(step);
    frames.push({
      step: { kind, threshold, restart, gap: schedule[frames.length - 1]?.gap ?? 0 },
      syndrome,
      histogram: histogramOf(step.counters, d, seen),
      candidates: among && histogramOf(step.counters, d, seen, among),
      black,
      gray,

      right: step.error.filter((position) => planted.has(position)),
      wrong: after.filter((position) => !planted.has(position)),
      missed: after.filter((position) => planted.has(position)),
      weight: step.syndromeWeightAfter,
    });
  }
  return { ...puzzle, ...key, decoder, frames };
}
