import { describe, expect, test } from 'vitest';
import { syndromeOf } from '../model/decoder.ts';
import * as model from '../model/ring.ts';
import { seedFor } from '../support/bytes.ts';
import { LEVEL_1, lab } from './support.ts';

describe.each([3, 13, 127, 131, 1021, 12323, 65521])('the ring with r = %i', (r) => {
  const dense = (label: string) => BigInt.asUintN(r, model.decode(seedFor(label, 8192)));
  const [x, y] = [dense(`a ${r}`), dense(`b ${r}`)];
  const [a, b] = [x, y].map((value) => model.encode(r, value));

  test('adds and multiplies as the model does', () => {
    const product = model.multiply(r, x, y);
    expect(model.decode(lab.add({ r, a, b }))).toBe(x ^ y);
    expect(model.decode(lab.multiply({ r, a, b }))).toBe(product);
    expect(model.decode(lab.multiplySparse({ r, a, b: model.toPositions(y) }))).toBe(product);
  });

  test('converts between bytes and positions', () => {
    expect(lab.positions({ r, polynomial: a })).toEqual(model.toPositions(x));
    expect(lab.encode({ r, polynomial: model.toPositions(x) })).toEqual(a);
    expect(lab.weight({ r, polynomial: a })).toBe(model.weight(x));
  });

  test('squares by the permutation that it reports', () => {
    for (const k of [0, 1, 5, r - 1, r + 3]) {
      const expected = model.kSquare(r, x, k);
      const moves = lab.squaringPermutation({ r, k });
      expect(model.decode(lab.square({ r, polynomial: a, k }))).toBe(expected);
      expect(
        model
          .toPositions(x)
          .map((p) => moves[p])
          .sort((p, q) => p - q),
      ).toEqual(model.toPositions(expected));
    }
  });

  test('computes syndromes', () => {
    const key = lab.randomKey({ r, d: Math.min(71, r - 2) });
    const error = [0, r - 1, r, 2 * r - 1];
    const expected = syndromeOf({ r, ...key }, model.fromPositions(error));
    expect(model.decode(lab.syndrome({ r, ...key, error }))).toBe(expected);
  });
});

describe('generators', () => {
  const { r, d, t } = LEVEL_1;
  const distinct = (positions: number[], limit: number) =>
    new Set(positions.filter((position) => position < limit)).size;

  test('depend on the seed and the trial, and on nothing else', () => {
    const names = [{}, { seed: 1 }, { trial: 1 }, { seed: 2 ** 40 }, { trial: 2 ** 40 }];
    const draw = (name) => [lab.randomKey({ r, d, ...name }), lab.randomError({ r, t, ...name })];
    expect(names.map(draw)).toEqual(names.map(draw));
    expect(new Set(names.flatMap(draw).map((drawn) => JSON.stringify(drawn))).size).toBe(10);
  });

  test('give exact weights, up to a full block', () => {
    for (const [size, weight] of [
      [r, d],
      [13, 13],
      [3, 1],
    ]) {
      const { h0, h1 } = lab.randomKey({ r: size, d: weight });
      const error = lab.randomError({ r: size, t: 2 * weight });
      const polynomial = lab.randomPolynomial({ r: size, weight });
      expect([distinct(h0, size), distinct(h1, size), distinct(error, 2 * size) / 2]).toEqual([
        weight,
        weight,
        weight,
      ]);
      expect(model.weight(model.decode(polynomial))).toBe(weight);
    }
  });

  test('hit every position equally often', () => {
    const hits = new Array(26).fill(0);
    for (let trial = 0; trial < 5200; trial++) {
      for (const position of lab.randomError({ r: 13, t: 5, trial })) hits[position]++;
    }
    // Each count has mean 1000 and standard deviation 28.4.
    expect(Math.max(...hits.map((count) => Math.abs(count - 1000)))).toBeLessThan(4 * 28.4);
  });

  test('put a run of ones in a weak key, which then decodes badly', () => {
    let failures = 0;
    for (let trial = 0; trial < 20; trial++) {
      const key = lab.randomKey({ r, d, run: 45, trial });
      const runFrom = (p: number) => key.h0.filter((q) => (q - p + r) % r < 45).length;
      expect([distinct(key.h0, r), Math.max(...key.h0.map(runFrom))]).toEqual([d, 45]);
      const syndrome = lab.syndrome({ r, ...key, error: lab.randomError({ r, t, trial }) });
      failures += Number(!lab.decode({ r, ...key, syndrome }).decoded);
    }
    expect(failures).toBeGreaterThan(10);
  });

  test.each(['codeword', 'near-codeword'] as const)('overlap a rotated %s exactly', (near) => {
    const small = 523;
    const key = lab.randomKey({ r: small, d: 25 });
    const rotate = (half: number[], by: number) => half.map((p) => (p + by) % small);
    const wordAt = (by: number) =>
      near === 'codeword'
        ? [...rotate(key.h1, by), ...rotate(key.h0, by).map((p) => small + p)]
        : rotate(key.h0, by);
    for (const overlap of [15, 25]) {
      const error = new Set(
        lab.randomError({ r: small, t: 30, ...key, near, overlap, seed: overlap }),
      );
      const shared = Array.from(
        { length: small },
        (_, by) => wordAt(by).filter((p) => error.has(p)).length,
      );
      expect([error.size, Math.max(...shared)]).toEqual([30, overlap]);
    }
  });
});
