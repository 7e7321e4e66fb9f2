/** The lab's ring operations and decoder at one parameter set, in the terms of the specifications. */
import { concatBytes } from '@noble/hashes/utils.js';
import { type LabWasm, labAdd, labMultiply, labWeight } from '../../generated/lab.ts';
import { BikeError } from '../../runtime/errors.ts';
import type { DecoderOptions } from '../decoding/catalogue.ts';
import { Decoding } from '../decoding/stepper.ts';
import { invert } from '../inversion/invert.ts';
import { readInversion } from '../inversion/options.ts';
import { readDense } from '../ring/polynomials.ts';
import type { SchemeParameters } from './sets.ts';
import { drawPositions, type Stream } from './streams.ts';

export interface Key {
  h0: Uint8Array;
  h1: Uint8Array;
}

/** An error, as positions below 2r and as its two halves. */
export interface ErrorVector {
  positions: number[];
  e0: Uint8Array;
  e1: Uint8Array;
}

export type Algebra = ReturnType<typeof createAlgebra>;

const sameBytes = (a: Uint8Array, b: Uint8Array) => a.every((byte, i) => byte === b[i]);

export const xorBytes = (a: Uint8Array, b: Uint8Array) => a.map((byte, i) => byte ^ (b[i] ?? 0));

export const sameError = (a: ErrorVector, b: ErrorVector) =>
  sameBytes(a.e0, b.e0) && sameBytes(a.e1, b.e1);

export function createAlgebra(wasm: LabWasm, set: SchemeParameters, decoder: DecoderOptions) {
  const { r, d, t } = set;
  const polynomial = (positions: number[]) => readDense('polynomial', positions, r);
  const weight = (a: Uint8Array) => labWeight(wasm, r, a);
  const multiply = (a: Uint8Array, b: Uint8Array) => labMultiply(wasm, r, a, b).product;
  const add = (a: Uint8Array, b: Uint8Array) => labAdd(wasm, r, a, b).sum;

  function errorAt(positions: number[]): ErrorVector {
    const e0 = polynomial(positions.filter((position) => position < r));
    const e1 = polynomial(positions.map((position) => position - r).filter((j) => j >= 0));
    return { positions, e0, e1 };
  }

  return {
    ...set,
    polynomial,
    weight,
    multiply,
    add,

    /** a + b c. */
    addProduct: (a: Uint8Array, b: Uint8Array, c: Uint8Array) => add(a, multiply(b, c)),

    /** h1 / h0. */
    quotient({ h0, h1 }: Key): Uint8Array {
      return multiply(h1, invert(wasm, readInversion('keygen', { r, polynomial: h0 })).inverse);
    },

    /** Also gives `lists`: the positions of h0 and h1 as drawn, a little-endian word each. */
    drawKey(stream: Stream): Key & { lists: Uint8Array } {
      const [first, second] = [drawPositions(stream, d, r), drawPositions(stream, d, r)];
      const lists = Uint8Array.from([...first, ...second].flatMap((i) => [i & 255, i >> 8, 0, 0]));
      return { h0: polynomial(first), h1: polynomial(second), lists };
    },

    drawError: (stream: Stream) => errorAt(drawPositions(stream, t, 2 * r)),

    /** e0 + x^r e1 as one string of 2r bits. */
    pack: ({ positions }: ErrorVector) => readDense('error', positions, 2 * r),

    /** `found` says that exactly t flips brought the syndrome, now `residual`, to its stop weight. */
    decode({ h0, h1 }: Key, syndrome: Uint8Array) {
      if (weight(h0) !== d || weight(h1) !== d) {
        const got = `${weight(h0)} and ${weight(h1)}`;
        throw new BikeError('INVALID_SECRET_KEY', `h0 and h1 must have weight ${d}, got ${got}`);
      }
      const options = { ...decoder, r, t, h0, h1, syndrome };
      const { error, decoded, residual } = new Decoding(wasm, 'decapsulate', options).finish();
      return { ...errorAt(error), residual, found: decoded && error.length === t };
    },
  };
}

/** The parts of an encoding, in order: a polynomial, a 32-byte string, or the lists of a key. */
export type Layout = Record<string, 'polynomial' | 'seed' | 'lists'>;
export type Fields<L extends Layout> = Record<keyof L, Uint8Array>;

/** A scheme on named parts. scheme.ts does the checking, cutting and joining of their bytes. */
export interface Construction<
  Public extends Layout = Layout,
  Secret extends Layout = Layout,
  Cipher extends Layout = Layout,
> {
  /** How many 32-byte seeds key generation and encapsulation each ask for. */
  seeds: number;
  publicKey: Public;
  secretKey: Secret;
  ciphertext: Cipher;
  keygen(algebra: Algebra, ...seeds: Uint8Array[]): Fields<Public> & Fields<Secret>;
  encapsulate(
    algebra: Algebra,
    publicKey: Fields<Public>,
    ...seeds: Uint8Array[]
  ): Fields<Cipher> & { sharedSecret: Uint8Array };
  decapsulate(algebra: Algebra, ciphertext: Fields<Cipher>, secretKey: Fields<Secret>): Uint8Array;
}

/** Infers the layouts, and so the names that the three functions may use. */
export const construction = <P extends Layout, S extends Layout, C extends Layout>(
  parts: Construction<P, S, C>,
) => parts;

export const join = <L extends Layout>(layout: L, fields: Fields<L>) =>
  concatBytes(...Object.keys(layout).map((name) => fields[name] as Uint8Array));
