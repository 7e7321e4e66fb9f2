// The field, the changes of basis and the FFT, each against its definition.
import { describe, expect, test } from 'vitest';
import { probeBasis, probeFft, probeField } from '../../bindings/generated/probes.ts';
import { decode, encode, fromPositions, toBits, toPositions } from '../model/ring.ts';
import { CANTOR, multiply256, multiply65536, multiplyOver } from '../model/tower.ts';
import { seedFor } from '../support/bytes.ts';
import { BUILDS, polynomials } from './support.ts';

const LANES = Array.from({ length: 128 }, (_, lane) => lane);

/** The element in one lane of `count` planes, from plane `first` on. */
function elementAt(planes: Uint8Array, first: number, count: number, lane: number) {
  let element = 0;
  for (let i = 0; i < count; i++) {
    element |= ((planes[16 * (first + i) + (lane >> 3)] >> (lane & 7)) & 1) << i;
  }
  return element;
}

describe.each(BUILDS)('on $backend', ({ wasm }) => {
  test.each([0, 1, 2, 3])('the field multiplies each lane on its own (inputs %i)', (i) => {
    const inputs = seedFor(`field ${i}`, 896);
    const { narrow, wide } = probeField(wasm, inputs);
    for (const lane of LANES) {
      const [addend, a, b] = [0, 16, 32].map((first) => elementAt(inputs, first, 16, lane));
      const c = elementAt(inputs, 48, 8, lane);
      expect(elementAt(narrow, 0, 8, lane)).toBe((addend & 255) ^ multiply256(a & 255, b & 255));
      expect(elementAt(wide, 0, 16, lane)).toBe(addend ^ multiplyOver(c)(a, b));
    }
  });
});

const times = (a: bigint, exponents: number[]) =>
  exponents.reduce((sum, exponent) => sum ^ (a << BigInt(exponent)), 0n);

/** The exponents of s_j, where s_0 = x and s_(j+1) = s_j^2 + s_j. */
const S = [[1]];
while (S.length < 17) S.push(toPositions(fromPositions(S.at(-1).flatMap((e) => [2 * e, e]))));

/** The sum of f_i times the product of the s_j over the bits j of i. */
function fromFftBasis(f: bigint, j = 16): bigint {
  if (f < 2n) return f;
  const low = fromFftBasis(BigInt.asUintN(2 ** j, f), j - 1);
  return low ^ times(fromFftBasis(f >> BigInt(2 ** j), j - 1), S[j]);
}

/** The coefficients of x^0 and up in the sum of f_i (x + 1/x)^i, by Horner's rule. */
function halfOfPalindrome(f: bigint, bits: number) {
  const middle = 1n << BigInt(bits);
  let sum = 0n;
  for (const bit of toBits(bits, f).reverse())
    sum = (sum << 1n) ^ (sum >> 1n) ^ (bit ? middle : 0n);
  return sum >> BigInt(bits);
}

function expectChange(bits: number, palindrome: boolean, toPowers: boolean, from, to) {
  for (const { backend, wasm } of BUILDS) {
    const { changed } = probeBasis(wasm, bits, palindrome, toPowers, encode(bits, from));
    const firstWrong = toPositions(decode(changed) ^ to)[0];
    expect({ backend, toPowers, firstWrong }).toEqual({ backend, toPowers, firstWrong: undefined });
  }
}

const LENGTHS = [1, 2, 3, 16, 17, 129, 256, 257, 513, 1025, 4096, 4097, 6162, 12323, 20487];

test.each([...LENGTHS, 65535, 81945, 131069])("the FFT's basis, for %i coefficients", (bits) => {
  for (const f of polynomials(`basis ${bits}`, bits)) {
    const powers = fromFftBasis(f);
    expectChange(bits, false, true, f, powers);
    if (bits < 65536) expectChange(bits, false, false, powers, f);
  }
});

test.each(LENGTHS)("the palindromes' basis, for %i coefficients", (bits) => {
  for (const f of polynomials(`palindrome ${bits}`, bits)) {
    const half = halfOfPalindrome(f, bits);
    expectChange(bits, true, false, f, half);
    expectChange(bits, true, true, half, f);
  }
});

/** The layout of docs/internals/kernels/fft.md, with `pairBit` telling a0 from a1. */
function layoutOf(k: number) {
  const pairBit = k === 15 ? 8 : 7;
  const branchBits = new Map([[3, k - 8]]);
  for (let depth = 5; depth < k; depth++) {
    const stays = k - depth >= 7 && k - depth !== pairBit;
    if (depth !== 8) branchBits.set(depth, k - (stays ? depth : depth === 7 ? 9 : depth + 1));
  }
  return { pairBit, branchBits };
}

/** [a0, a1] at an address, found by putting the constants of its branches in place of the s_j. */
function valueAt(k: number, coefficients: Uint8Array, address: number) {
  const { branchBits } = layoutOf(k);
  const constantAt = (depth: number) =>
    [...branchBits].reduce(
      (sum, [j, bit]) => (j <= depth && (address >> bit) & 1 ? sum ^ CANTOR[depth - j] : sum),
      CANTOR[depth],
    );
  const f = Array.from(coefficients);
  for (let depth = 1; depth < k; depth++) {
    const [half, t] = [2 ** (k - depth), constantAt(depth)];
    for (let i = 0; i < half; i++) f[i] ^= f[half + i] && multiply65536(t, f[half + i]);
  }
  // A lane's y is its own constant of depth 8, which is v_8 + w.
  const w = constantAt(8) & 255;
  return f.slice(0, 2).map((a) => a ^ multiply256(a >> 8, w));
}

test.each([12, 13, 14, 15, 16])('an FFT of 2^%i bits gives remainders, and is undone', (k) => {
  const f = seedFor(`fft ${k}`, 2 ** k / 8);
  const { pairBit } = layoutOf(k);
  // Each bit of the address alone, none, and all.
  const all = 2 ** (k - 4) - 1;
  const addresses = [0, all, ...Array.from({ length: k - 4 }, (_, bit) => 1 << bit)];
  const results = BUILDS.map(({ wasm }) => probeFft(wasm, k, f));
  for (const address of addresses) {
    const expected = valueAt(k, toBits(2 ** k, decode(f)), address);
    for (const { values } of results) {
      const pair = [address & ~(1 << pairBit), address | (1 << pairBit)];
      const found = pair.map((at) => elementAt(values, 16 * (at >> 7), 16, at & 127));
      expect(found, `address ${address}`).toEqual(expected);
    }
  }
  for (const { back } of results) expect(decode(back) === decode(f)).toBe(true);
});
