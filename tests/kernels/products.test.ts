// The FFT, the palindromic product, k-squaring and inversion, against the plain model.
import { describe, expect, test } from 'vitest';
import {
  probeInverse,
  probeLink,
  probePermutations,
  probeProduct,
} from '../../bindings/generated/probes.ts';
import {
  decode,
  encode,
  fromPositions,
  invert,
  kSquare,
  multiply,
  toPositions,
} from '../model/ring.ts';
import { effort } from '../support/effort.ts';
import { AWKWARD_R, BUILDS, KEM_R, polynomials, randomPolynomial } from './support.ts';

const reverse = (r: number, a: bigint) => fromPositions(toPositions(a).map((p) => (r - p) % r));

/** Runs `check` on both builds, for an expected value that is worked out once. */
function onBoth(check) {
  for (const { backend, wasm } of BUILDS) check(wasm, backend);
}

describe('a sum of two products', () => {
  // A product of n-bit factors overshoots whole blocks by 2n - 1 mod 4096 bits, and up to 256 of
  // those come from the schoolbook. Every count of blocks is a different set of transforms.
  const aroundBlocks = (blocks: number) => [0, 1, 64, 65, 128, 129].map((n) => 2048 * blocks + n);
  const everyShape = Array.from({ length: 31 }, (_, i) => 2048 * (i + 1) + 1 + ((i * 37) % 128));
  const lengths = [1, 2, 64, 129, ...[1, 2, 3].flatMap(aroundBlocks), 65521, 65535];

  test.each([...lengths, ...effort([14400, 30800, 49153], everyShape)])('of %i bits', (bits) => {
    const [dense, full, ends] = polynomials(`factor ${bits}`, bits);
    const factors = [dense, randomPolynomial(`other ${bits}`, bits), full, ends];
    const expected =
      multiply(2 * bits, factors[0], factors[1]) ^ multiply(2 * bits, factors[2], factors[3]);
    const bytes = Buffer.concat(factors.map((factor) => encode(bits, factor)));
    onBoth((wasm, backend) => {
      expect(decode(probeProduct(wasm, bits, bytes).sum) === expected, backend).toBe(true);
    });
  });
});

describe.each([...AWKWARD_R, ...KEM_R, 65535])('at r = %i', (r) => {
  test('k-squaring and reversal move each coefficient to its place', () => {
    for (const a of polynomials(`permuted ${r}`, r).slice(0, r > 9000 ? 1 : 3)) {
      const reversed = encode(r, reverse(r, a));
      for (const k of [0, 1, 3, r >> 1, r - 2]) {
        const expected = { squared: encode(r, kSquare(r, a, k)), reversed };
        onBoth((wasm) => expect(probePermutations(wasm, r, k, encode(r, a))).toEqual(expected));
      }
    }
  });

  test('the half-size product of palindromes is their product', () => {
    const [a, b] = ['a', 'b'].map((name, constant) => {
      const half = randomPolynomial(`${name} ${r}`, r);
      return half ^ reverse(r, half) ^ BigInt(constant);
    });
    const expected = encode(r, multiply(r, kSquare(r, b, 5), a ^ 1n));
    onBoth((wasm) => {
      expect(probeLink(wasm, r, 5, encode(r, b), encode(r, a ^ 1n)).out).toEqual(expected);
    });
  });
});

describe('inversion', () => {
  // 2 is no primitive root modulo 7, 17, 127, 257 or 8191, and the chain must not need one.
  test.each([3, 5, 7, 11])('finds every inverse at r = %i', (r) => {
    for (let a = 1n; a < 1n << BigInt(r); a++) {
      const expected = invert(r, a);
      if (expected === undefined) continue;
      onBoth((wasm) => expect(decode(probeInverse(wasm, r, encode(r, a)).inverse)).toBe(expected));
    }
  });

  test.each([17, 127, 257, 4099, 8191, 12323])("agrees with Euclid's at r = %i", (r) => {
    for (let i = 0, found = 0; found < 2; i++) {
      const a = randomPolynomial(`inverse ${r} ${i}`, r);
      const expected = invert(r, a);
      if (expected === undefined) continue;
      found++;
      onBoth((wasm) => {
        expect(probeInverse(wasm, r, encode(r, a)).inverse).toEqual(encode(r, expected));
      });
    }
  });
});
