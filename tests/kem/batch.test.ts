import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { seedFor, toHex } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { bikeError } from '../support/errors.ts';
import { BUILDS } from '../support/sets.ts';

const seedsFor = (count: number) => Array.from({ length: count }, (_, i) => seedFor(`${i}`, 64));
const asHex = ({ publicKey, secretKey }) => toHex(publicKey) + toHex(secretKey.export());

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  test('a batch holds the very pairs that keygen gives', async () => {
    const kem = await loadBike(build);
    const counts = effort([1, 2, 35], [1, 2, 3, 7, 16, 31, 32, 33, 64, 100]);
    const seeds = seedsFor(Math.max(...counts));
    const single = seeds.map((seed) => asHex(kem.keygen({ seed })));
    for (const count of counts) {
      const batch = kem.keygenBatch(count, { seeds: seeds.slice(0, count) });
      expect(batch.map(asHex)).toEqual(single.slice(0, count));
    }
  });
});

const kem = await loadBike();

test('the largest batch has distinct keys, each with its own buffer', () => {
  const publicKeys = kem.keygenBatch(4096).map(({ publicKey }) => publicKey);
  expect(new Set(publicKeys.map(toHex)).size).toBe(4096);
  expect(new Set(publicKeys.map(({ buffer }) => buffer.byteLength))).toEqual(new Set([1541]));
});

test('using one key of a batch up leaves its neighbours whole', () => {
  for (const { publicKey, secretKey } of kem.keygenBatch(3)) {
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
    expect(() => secretKey.export()).toThrow(bikeError('KEY_USED'));
  }
  const reusable = kem.keygenBatch(2, { reusable: true });
  expect(reusable.map(asHex)).toEqual(reusable.map(asHex));
});

test.each([0, -1, 4097, 1.5, Number.NaN, '2', undefined])('a count of %s is refused', (count) => {
  expect(() => kem.keygenBatch(count)).toThrow(bikeError('INVALID_PARAMETER', 'from 1 to 4096'));
});

test.each([
  [0, 1],
  [31, 32],
  [2, 69],
])('seeds %i and %i may not give one key, even if their second halves differ', (first, second) => {
  const seeds = seedsFor(70);
  seeds[second].set(seeds[first].subarray(0, 32));
  expect(() => kem.keygenBatch(70, { seeds })).toThrow(
    bikeError('INVALID_PARAMETER', `seeds[${first}] and seeds[${second}] give one key`),
  );
});

test('there must be one good seed for each key', () => {
  const [seed] = seedsFor(1);
  const withSeeds = (seeds) => () => kem.keygenBatch(2, { seeds });
  expect(withSeeds([seed])).toThrow(bikeError('INVALID_LENGTH', '2 seeds, got 1'));
  expect(withSeeds([seed, seed.subarray(1)])).toThrow(bikeError('INVALID_LENGTH', 'seeds[1]'));
  expect(withSeeds(new Array(2))).toThrow(bikeError('INVALID_TYPE', 'seeds[0]'));
  expect(withSeeds(new Uint8Array(128))).toThrow(bikeError('INVALID_TYPE', 'an array'));
});
