import { loadProbesWasm } from '../../bindings/generated/probes.ts';
import { decode } from '../model/ring.ts';
import { Stream } from '../model/sample.ts';
import { seedFor } from '../support/bytes.ts';
import { BACKENDS } from '../support/sets.ts';

export const BUILDS = await Promise.all(
  BACKENDS.map(async (backend) => ({ backend, wasm: await loadProbesWasm({ backend }) })),
);

export const KEM_R = [12323, 24659, 40973];

/** Odd lengths on both sides of a byte, a word, a row of the walk, a vector, a page and a block. */
export const AWKWARD_R = [
  3, 5, 7, 9, 55, 57, 63, 65, 111, 113, 127, 129, 255, 257, 783, 785, 1343, 1345, 1791, 1793, 2047,
  2049, 4095, 4097, 8191, 8193,
];

export const randomPolynomial = (label: string, bits: number) =>
  BigInt.asUintN(bits, decode(seedFor(label, Math.ceil(bits / 8))));

/** Dense, full, and with only the two end coefficients. */
export const polynomials = (label: string, bits: number) => [
  randomPolynomial(label, bits),
  (1n << BigInt(bits)) - 1n,
  (1n << BigInt(bits - 1)) | 1n,
];

/** Lists of up to `count` distinct positions below n, by name. */
export function positionLists(n: number, count: number) {
  const list = (at: (i: number) => number) => [
    ...new Set(Array.from({ length: count }, (_, i) => ((at(i) % n) + n) % n)),
  ];
  return {
    random: new Stream(seedFor(`positions ${n}`, 32)).sample(Math.min(n, count), n),
    'at the start': list((i) => i),
    'at the end': list((i) => n - 1 - i),
    'at both ends': list((i) => i - (count >> 1)),
    'on words': list((i) => 64 * i),
    'before words': list((i) => 64 * i + 63),
    'on rows': list((i) => 112 * i),
    'around the added stops': list((i) => 784 * Math.floor(i / 3) + (i % 3) - 1),
    'just out of reach': list((i) => 785 * i),
  };
}
