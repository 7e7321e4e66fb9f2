import type { DecodingOptions, DecodingStep, Lab } from 'bike-wasm/lab';

/** The counter of every position: the lab takes one step whose threshold is out of reach. */
export function countersOf(lab: Lab, input: Pick<DecodingOptions, 'r' | 'h0' | 'h1' | 'syndrome'>) {
  const [step] = lab.decodingSteps({ ...input, decoder: [{ kind: 'flip', threshold: 256 }] });
  return (step as DecodingStep).counters;
}

/** The positions that are in one list or the other, but not in both. */
export function toggled(a: readonly number[], b: readonly number[]): number[] {
  const result = new Set(a);
  for (const position of b) if (!result.delete(position)) result.add(position);
  return [...result];
}
