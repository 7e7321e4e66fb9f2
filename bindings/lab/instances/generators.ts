/** Seeded keys, errors and polynomials. They are for experiments, never for secrets. */

import {
  LAB_NEAR_CODEWORD,
  LAB_NEAR_NEAR_CODEWORD,
  LAB_NEAR_NOTHING,
  type LabNear,
  type LabWasm,
  labRandomError,
  labRandomKey,
  labRandomPositions,
} from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import { type Polynomial, readDense, readKey, rising } from '../ring/polynomials.ts';
import { readBlockLength } from '../ring/primes.ts';

/** Two safe integers from 0 on, which name a draw. Both are 0 by default. */
export interface Seed {
  seed?: number | undefined;
  /** One of the many draws of a seed. */
  trial?: number | undefined;
}

export interface KeyOptions extends Seed {
  r: number;
  d: number;
  /** Makes a weak key: h0 holds this many consecutive ones. */
  run?: number | undefined;
}

export interface NearOptions {
  /** A rotation of (h1, h0), whose syndrome is zero, or of (h0, 0), whose syndrome has weight d. */
  near?: 'codeword' | 'near-codeword' | undefined;
  /** Exactly how many positions the error shares with that word. */
  overlap?: number | undefined;
}

export interface ErrorOptions extends Seed, NearOptions {
  r: number;
  t: number;
  /** The key, which `near` needs. */
  h0?: Polynomial | undefined;
  h1?: Polynomial | undefined;
}

export const SEED_OPTIONS = ['seed', 'trial'] as const;

export function readSeed({ seed = 0, trial = 0 }: Seed): [seed: bigint, trial: bigint] {
  return [
    BigInt(checkInteger('seed', seed, 0, Number.MAX_SAFE_INTEGER)),
    BigInt(checkInteger('trial', trial, 0, Number.MAX_SAFE_INTEGER)),
  ];
}

/** Checks that an error of weight t can share `overlap` positions with the word, and no more. */
export function readNear(
  { near, overlap }: NearOptions,
  { r, d, t }: { r: number; d: number; t: number },
): [near: LabNear, overlap: number] {
  if (near === undefined && overlap === undefined) return [LAB_NEAR_NOTHING, 0];
  const codeword = checkChoice('near', near, ['codeword', 'near-codeword']) === 'codeword';
  const weight = codeword ? 2 * d : d;
  return [
    codeword ? LAB_NEAR_CODEWORD : LAB_NEAR_NEAR_CODEWORD,
    checkInteger('overlap', overlap, Math.max(0, t - (2 * r - weight)), Math.min(t, weight)),
  ];
}

export function generators(wasm: LabWasm) {
  function keyForNear({ r, h0, h1, near }: ErrorOptions) {
    if (h0 !== undefined && h1 !== undefined) return readKey(wasm, r, h0, h1);
    if (near === undefined) return { d: 0, h: new Uint32Array() };
    throw new BikeError('INVALID_PARAMETER', 'near needs the key: pass h0 and h1');
  }

  return {
    /** A key: two lists of d positions, in rising order. */
    randomKey(options: KeyOptions): { h0: number[]; h1: number[] } {
      const r = readBlockLength('randomKey', options, ['d', 'run', ...SEED_OPTIONS]);
      const d = checkInteger('d', options.d, 1, r);
      const run = checkInteger('run', options.run ?? 0, 0, d);
      const { h } = labRandomKey(wasm, r, d, run, ...readSeed(options));
      return { h0: rising(h.subarray(0, d)), h1: rising(h.subarray(d)) };
    },

    /** An error: t positions below 2r, in rising order. */
    randomError(options: ErrorOptions): number[] {
      const known = ['t', 'near', 'overlap', 'h0', 'h1', ...SEED_OPTIONS];
      const r = readBlockLength('randomError', options, known);
      const t = checkInteger('t', options.t, 0, 2 * r);
      const { d, h } = keyForNear(options);
      const near = readNear(options, { r, d, t });
      return rising(labRandomError(wasm, r, d, t, ...near, ...readSeed(options), h).error);
    },

    /** An encoded polynomial. Its default weight is odd and near r / 2. */
    randomPolynomial(options: Seed & { r: number; weight?: number | undefined }): Uint8Array {
      const r = readBlockLength('randomPolynomial', options, ['weight', ...SEED_OPTIONS]);
      const weight = checkInteger('weight', options.weight ?? (r >> 1) | 1, 0, r);
      const { positions } = labRandomPositions(wasm, r, weight, ...readSeed(options));
      return readDense('polynomial', positions, r);
    },
  };
}
