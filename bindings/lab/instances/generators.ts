/** Seeded keys, errors and polynomials. They are for experiments, never for secrets. */

import {
  type LabWasm,
  labRandomError,
  labRandomKey,
  labRandomPositions,
} from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger } from '../../runtime/options.ts';
import { type Polynomial, readDense, readKey, rising } from '../ring/polynomials.ts';
import { readBlockLength } from '../ring/primes.ts';
import { log2Density } from './density.ts';
import {
  KEY_OPTIONS,
  type KeyFamily,
  type NearOptions,
  readKeyFamily,
  readNear,
  readWeak,
  type WeakType,
} from './family.ts';

/** Two safe integers from 0 on, which name a draw. Both are 0 by default. */
export interface Seed {
  seed?: number | undefined;
  /** One of the many draws of a seed. */
  trial?: number | undefined;
}

export interface KeyOptions extends Seed, KeyFamily {
  r: number;
  d: number;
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

export function generators(wasm: LabWasm) {
  function keyForNear({ r, h0, h1, near }: ErrorOptions) {
    if (h0 !== undefined && h1 !== undefined) return readKey(wasm, r, h0, h1);
    if (near === undefined) return { d: 0, h: new Uint32Array() };
    throw new BikeError('INVALID_PARAMETER', 'near needs the key: pass h0 and h1');
  }

  return {
    /** A key: two lists of d positions, in rising order. */
    randomKey(options: KeyOptions): { h0: number[]; h1: number[] } {
      const r = readBlockLength('randomKey', options, ['d', ...KEY_OPTIONS, ...SEED_OPTIONS]);
      const d = checkInteger('d', options.d, 1, r);
      const family = readKeyFamily(wasm, r, d, options);
      const { h } = labRandomKey(wasm, r, d, 0, ...readSeed(options), family);
      return { h0: rising(h.subarray(0, d)), h1: rising(h.subarray(d)) };
    },

    /** log2 of the share of all keys that are weak in this way. */
    weakKeyDensity(options: { r: number; d: number; weak: WeakType; weakness: number }): number {
      const r = readBlockLength('weakKeyDensity', options, ['d', 'weak', 'weakness']);
      const d = checkInteger('d', options.d, 1, r);
      return log2Density(r, d, ...readWeak(options, r, d));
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
