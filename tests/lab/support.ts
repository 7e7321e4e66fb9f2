import { expect } from 'vitest';
import { loadLab } from '../../bindings/lab/index.ts';

export const lab = await loadLab();

export const LEVEL_1 = { r: 12323, d: 71, t: 134 };

/** A seeded key and error, and the options that decode their syndrome. */
export function instance({ r, d, t }, trial: number) {
  const key = lab.randomKey({ r, d, trial });
  const error = lab.randomError({ r, t, trial });
  return { error, options: { r, ...key, syndrome: lab.syndrome({ r, ...key, error }) } };
}

/** The form that the vectors and the model use. */
export const traceOf = (steps) => steps.map((s) => [s.threshold, s.syndromeWeight, s.errorWeight]);

export const refusal = (code: string, message = /./) =>
  expect.objectContaining({ name: 'BikeError', code, message: expect.stringMatching(message) });
