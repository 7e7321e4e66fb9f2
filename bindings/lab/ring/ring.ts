/** Arithmetic in GF(2)[x] / (x^r - 1), for learners and for the earlier schemes. */
import {
  type LabWasm,
  labAdd,
  labMultiply,
  labMultiplySparse,
  labSquare,
  labWeight,
} from '../../generated/lab.ts';
import { checkInteger } from '../../runtime/options.ts';
import {
  type Polynomial,
  type Positions,
  readDense,
  readPositions,
  readSparse,
  toList,
} from './polynomials.ts';
import { powerOfTwo, readBlockLength } from './primes.ts';
import { rotationAccesses } from './rotations.ts';

export interface OnePolynomial {
  r: number;
  polynomial: Polynomial;
}

export interface TwoPolynomials {
  r: number;
  a: Polynomial;
  b: Polynomial;
}

export interface SyndromeOptions {
  r: number;
  h0: Polynomial;
  h1: Polynomial;
  error: Positions;
}

/** Squaring r - 1 times changes nothing, so any count comes down to one below that. */
const readSquarings = (k: unknown, r: number) =>
  checkInteger('k', k === undefined ? 1 : k, 0, Number.MAX_SAFE_INTEGER) % (r - 1);

export function ringOperations(wasm: LabWasm) {
  const rotateAndAdd = (r: number, dense: Uint8Array, positions: Uint32Array) =>
    labMultiplySparse(wasm, r, positions.length, dense, positions).product;

  return {
    /** The encoding of a polynomial. */
    encode(options: OnePolynomial): Uint8Array {
      const r = readBlockLength('encode', options, ['polynomial']);
      return readDense('polynomial', options.polynomial, r);
    },

    /** The positions of a polynomial's ones, in rising order. */
    positions(options: OnePolynomial): number[] {
      const r = readBlockLength('positions', options, ['polynomial']);
      return toList(readSparse(wasm, 'polynomial', options.polynomial, r));
    },

    /** The number of ones in a polynomial. */
    weight(options: OnePolynomial): number {
      const r = readBlockLength('weight', options, ['polynomial']);
      return labWeight(wasm, r, readDense('polynomial', options.polynomial, r));
    },

    /** a + b. */
    add(options: TwoPolynomials): Uint8Array {
      const r = readBlockLength('add', options, ['a', 'b']);
      return labAdd(wasm, r, readDense('a', options.a, r), readDense('b', options.b, r)).sum;
    },

    /** a b, by the KEM's dense product. */
    multiply(options: TwoPolynomials): Uint8Array {
      const r = readBlockLength('multiply', options, ['a', 'b']);
      const [a, b] = [readDense('a', options.a, r), readDense('b', options.b, r)];
      return labMultiply(wasm, r, a, b).product;
    },

    /** a b, as a sum of rotations of a: one for each position of the sparse b. */
    multiplySparse(options: TwoPolynomials): Uint8Array {
      const r = readBlockLength('multiplySparse', options, ['a', 'b']);
      return rotateAndAdd(r, readDense('a', options.a, r), readSparse(wasm, 'b', options.b, r));
    },

    /** polynomial^(2^k). k is 1 by default. */
    square(options: OnePolynomial & { k?: number | undefined }): Uint8Array {
      const r = readBlockLength('square', options, ['polynomial', 'k']);
      const polynomial = readDense('polynomial', options.polynomial, r);
      return labSquare(wasm, r, readSquarings(options.k, r), polynomial).power;
    },

    /** Squaring k times as a permutation: the coefficient at i moves to entry i of the result. */
    squaringPermutation(options: { r: number; k?: number | undefined }): Uint16Array {
      const r = readBlockLength('squaringPermutation', options, ['k']);
      const factor = powerOfTwo(readSquarings(options.k, r), r);
      return new Uint16Array(r).map((_, i) => (i * factor) % r);
    },

    /** What one way of rotating a syndrome by secret amounts reads, and what that costs. */
    rotationAccesses,

    /** e0 h0 + e1 h1. */
    syndrome(options: SyndromeOptions): Uint8Array {
      const r = readBlockLength('syndrome', options, ['h0', 'h1', 'error']);
      const error = readPositions('error', options.error, 2 * r);
      const e0 = error.filter((position) => position < r);
      const e1 = error.filter((position) => position >= r).map((position) => position - r);
      const first = rotateAndAdd(r, readDense('h0', options.h0, r), e0);
      return labAdd(wasm, r, first, rotateAndAdd(r, readDense('h1', options.h1, r), e1)).sum;
    },
  };
}
