/** The plain simulation: fresh keys and errors at small r, and a count of the failures. */
import type { Extrapolation, FailureRateOptions } from 'bike-wasm/lab';
import { CODES } from '../../parameters.ts';
import { count } from '../../ui/format.ts';

export const DECODERS = ['bgf', 'bg', 'bgb', 'b'] as const;
export const EFFORTS = { quick: 1, longer: 10, thorough: 100 };
export const BIKE_R = CODES[1].r;

/** Each r, its trials in a quick run, and the least effort that could see it fail. */
const LADDER = [
  [9547, 150, 1],
  [9629, 150, 1],
  [9677, 200, 1],
  [9749, 400, 1],
  [9803, 1000, 1],
  [9859, 2100, 1],
  [9901, 6000, 1],
  [9949, 6000, 10],
  [10037, 6000, 100],
] as const;

export function counting(
  decoder: (typeof DECODERS)[number],
  seed: number,
  effort: keyof typeof EFFORTS,
): FailureRateOptions {
  const rungs = LADDER.filter(([, , least]) => least <= EFFORTS[effort]);
  const trials = rungs.map(([, trials]) => trials * EFFORTS[effort]);
  return { decoder, seed, r: rungs.map(([r]) => r), trials };
}

/** The r that the chart spans when it is zoomed out. It holds all that the words name. */
export const farDomain = (fit: Extrapolation | undefined): [number, number] => [
  9400,
  1.04 * Math.max(BIKE_R + 500, fit?.rInterval[1] ?? 0),
];

const NO_LINE = {
  running: 'A line needs points that clearly fall. They are on their way.',
  paused: 'A line needs points that clearly fall, and the simulation is paused. Resume it.',
  complete: 'These points are too noisy for a line. Choose more trials.',
};

export type Stage = keyof typeof NO_LINE;

export function narrate(step: number, fit: Extrapolation | undefined, stage: Stage): string {
  if (step === 0) {
    return 'Each trial makes a fresh key and a fresh error, and decodes. A few hundred more checks turn common failures into rare ones.';
  }
  if (step === 3) {
    return 'Counting cannot get far into the shaded part. The curve is known to flatten somewhere, and nothing proves that it reaches $2^−128$ where the line does.';
  }
  if (!fit) return NO_LINE[stage];
  if (step === 1) {
    return `On this log scale the ${fit.fitted.length} blue points lie nearest to a line: every ${count(Math.round(-1 / fit.slope))} more checks make failures ten times rarer.`;
  }
  const [low, high] = fit.rInterval.map(count);
  return `Now zoom out. Our line reaches $2^−128$ at $r = ${count(fit.r)}$, or by its interval between ${low} and ${high}. BIKE uses ${count(BIKE_R)}. All that we counted is at the top left.`;
}
