/** The two ways to write a polynomial, and the checks of both. */

import { type LabWasm, labPositions, labWeight } from '../../generated/lab.ts';
import { checkBytes } from '../../runtime/bytes.ts';
import { BikeError } from '../../runtime/errors.ts';
import { checkInteger, typeName } from '../../runtime/options.ts';

/** Distinct positions of ones, in any order. In an error, r + j is position j of e1. */
export type Positions = readonly number[] | Uint16Array | Uint32Array | Int32Array;

/** ceil(r / 8) bytes, with x^i in bit i mod 8 of byte floor(i / 8); or else its positions. */
export type Polynomial = Uint8Array | ArrayBuffer | Positions;

const POSITION_TYPES = ['Array', 'Uint16Array', 'Uint32Array', 'Int32Array'];

export const encodedBytes = (r: number) => Math.ceil(r / 8);

const isPositions = (value: unknown) => POSITION_TYPES.includes(typeName(value));

/** Several times as fast as `Array.from`, which goes through an iterator. */
export function toList(positions: Uint32Array): number[] {
  const list: number[] = [];
  for (let i = 0; i < positions.length; i++) list.push(positions[i] ?? 0);
  return list;
}

export const rising = (positions: Uint32Array): number[] => toList(positions.sort());

/** An encoding as one integer, whose bit i is the coefficient of x^i. */
export const toBigInt = (bytes: Uint8Array) =>
  bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

/** The bits at a list of distinct positions below `limit`. */
function setBits(name: string, positions: Positions, limit: number): Uint8Array {
  const bytes = new Uint8Array(encodedBytes(limit));
  const label = `each position of ${name}`;
  for (const value of positions) {
    const position = checkInteger(label, value, 0, limit - 1);
    const [byte, bit] = [bytes[position >> 3] ?? 0, 1 << (position & 7)];
    if (byte & bit) throw new BikeError('INVALID_PARAMETER', `${name} lists ${position} twice`);
    bytes[position >> 3] = byte | bit;
  }
  return bytes;
}

/** Checks a list of positions below `limit`. */
export function readPositions(name: string, value: Positions, limit: number): Uint32Array {
  if (!isPositions(value)) {
    const got = typeName(value);
    throw new BikeError('INVALID_TYPE', `${name} must be an array of positions, got ${got}`);
  }
  setBits(name, value, limit);
  return Uint32Array.from(value);
}

/** Checks a polynomial in either form, and gives a copy of its encoding. */
export function readDense(name: string, value: Polynomial, r: number): Uint8Array {
  if (isPositions(value)) return setBits(name, value as Positions, r);
  const bytes = checkBytes(name, value, [encodedBytes(r)]);
  if ((bytes.at(-1) ?? 0) >> (r % 8) !== 0) {
    throw new BikeError('INVALID_ENCODING', `${name} has bits set from x^${r} on, in its padding`);
  }
  return new Uint8Array(bytes);
}

/** The positions of a checked encoding, or of the two of an error, in rising order. */
export function positionsOf(wasm: LabWasm, r: number, bytes: Uint8Array): Uint32Array {
  // Padding is zero, so several encodings weigh what one long one does.
  const weight = labWeight(wasm, 8 * bytes.length - 1, bytes);
  return labPositions(wasm, r, bytes.length / encodedBytes(r), weight, bytes).positions;
}

/** Checks a polynomial in either form, and gives its positions. */
export function readSparse(wasm: LabWasm, name: string, value: Polynomial, r: number): Uint32Array {
  return positionsOf(wasm, r, readDense(name, value, r));
}

/** Checks a key. `h` lists h0 and then h1, each in rising order. */
export function readKey(wasm: LabWasm, r: number, h0: Polynomial, h1: Polynomial) {
  const [first, second] = [readSparse(wasm, 'h0', h0, r), readSparse(wasm, 'h1', h1, r)];
  const d = first.length;
  if (second.length !== d) {
    const got = `${d} and ${second.length}`;
    throw new BikeError('INVALID_PARAMETER', `h0 and h1 must have the same weight, got ${got}`);
  }
  const h = new Uint32Array(2 * d);
  h.set(first);
  h.set(second, d);
  return { d, h };
}

/** Polynomial `index` of several that lie one after another, as a copy. */
export function polynomialAt(r: number, polynomials: Uint8Array, index: number): Uint8Array {
  return polynomials.slice(index * encodedBytes(r), (index + 1) * encodedBytes(r));
}
