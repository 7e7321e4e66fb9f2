/** A key and an error, as a simulation reports them. */
import { rising } from '../ring/polynomials.ts';

/** Lists of positions, in rising order. In an error, r + j is position j of e1. */
export interface Instance {
  /** With the experiment's seed, it decides the choices of a decoder that makes any at random. */
  trial: number;
  h0: number[];
  h1: number[];
  error: number[];
  /** With `u`: what was added to the syndrome. */
  noise?: number[];
}

/** `positions` lists h0, h1, the error and the noise. */
export function instanceFrom(
  { d, t, u = 0 }: { d: number; t: number; u?: number | undefined },
  positions: Uint32Array,
  trial: number,
): Instance {
  const part = (from: number, count: number) => rising(positions.slice(from, from + count));
  const instance = { trial, h0: part(0, d), h1: part(d, d), error: part(2 * d, t) };
  return u > 0 ? { ...instance, noise: part(2 * d + t, u) } : instance;
}
