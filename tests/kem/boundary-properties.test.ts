import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { hash, modelKem } from '../model/kem.ts';
import { seedFor, withBitFlipped } from '../support/bytes.ts';
import { holds, outcomeOf } from '../support/properties.ts';

const kem = await loadBike();
const model = modelKem(1);
const [seed, m] = [seedFor('properties', 64), seedFor('m', 32)];
const key = model.keygen(seed);
const stored = model.store(key);
const { ciphertext, sharedSecret } = model.encapsulate(key.publicKey, m);
const secretKey = kem.importSecretKey(stored, { reusable: true });

const anything = fc.anything({
  withBigInt: true,
  withBoxedValues: true,
  withMap: true,
  withNullPrototype: true,
  withSparseArray: true,
  withTypedArray: true,
});

/** The ways to hold the same bytes. */
const holder = fc
  .tuple(fc.constantFrom(ArrayBuffer, SharedArrayBuffer), fc.nat(17), fc.nat(17))
  .map(([Type, before, after]) => (bytes: Uint8Array) => {
    const all = new Uint8Array(new Type(before + bytes.length + after)).fill(255);
    all.set(bytes, before);
    return all.subarray(before, before + bytes.length);
  });

describe.each([
  ['a seed', seed, key.publicKey, (seed) => kem.keygen({ seed }).publicKey],
  ['a batch seed', seed, key.publicKey, (x) => kem.keygenBatch(1, { seeds: [x] })[0].publicKey],
  ['a public key', key.publicKey, ciphertext, (x) => kem.encapsulateForTesting(x, m).ciphertext],
  ['a message', m, ciphertext, (x) => kem.encapsulateForTesting(key.publicKey, x).ciphertext],
  ['a ciphertext', ciphertext, sharedSecret, (x) => kem.decapsulate(x, secretKey)],
  ['a stored key', stored, stored, (x) => kem.importSecretKey(x).export()],
])('%s', (_, valid, expected, call) => {
  test('gives the same from any view of any buffer, and is left unchanged', () => {
    const property = fc.property(holder, (hold) => {
      const input = hold(valid);
      expect(Buffer.compare(call(input), expected)).toBe(0);
      expect(Buffer.compare(input, valid)).toBe(0);
    });
    holds(property, 20);
  });

  test('is refused as any other value, which leaves the next call right', () => {
    const nearLength = fc.integer({ min: -32, max: 32 }).filter(Boolean);
    const wrong = fc.oneof(
      anything.filter((value) => value !== undefined && value?.length !== valid.length),
      nearLength.map((more) => new Uint8Array(valid.length + more)),
    );
    const property = fc.property(wrong, (value) => {
      const code = value instanceof Uint8Array ? 'INVALID_LENGTH' : 'INVALID_TYPE';
      expect(outcomeOf(() => call(value))).toEqual({ code });
    });
    holds(property, 200);
    expect(call(valid)).toEqual(expected);
  });
});

test('any options and counts either work or give a BikeError', () => {
  const names = fc.constantFrom('seed', 'seeds', 'reusable', 'other');
  const options = fc.oneof(anything, fc.dictionary(names, anything));
  const count = fc.oneof(fc.nat(3), anything).filter((n) => !(typeof n === 'number' && n > 3));
  const property = fc.property(options, count, (options, count) => {
    for (const { code } of [
      outcomeOf(() => kem.keygen(options)),
      outcomeOf(() => kem.keygenBatch(count, options)),
      outcomeOf(() => kem.importSecretKey(stored, options)),
    ]) {
      expect([undefined, 'INVALID_TYPE', 'INVALID_LENGTH', 'INVALID_PARAMETER']).toContain(code);
    }
    expect(outcomeOf(() => kem.decapsulate(ciphertext, options))).toEqual({ code: 'INVALID_TYPE' });
  });
  holds(property, 300);
});

test('a ciphertext with any bits flipped gives K(sigma, c), unless one is padding', () => {
  const bit = fc.oneof(fc.nat(8 * ciphertext.length - 1), fc.integer({ min: 12300, max: 12400 }));
  const property = fc.property(fc.uniqueArray(bit, { minLength: 1 }), (bits) => {
    const forged = withBitFlipped(ciphertext, ...bits);
    const padded = bits.some((bit) => bit >= model.r && bit < 8 * key.publicKey.length);
    expect(outcomeOf(() => kem.decapsulate(forged, secretKey))).toEqual(
      padded ? { code: 'INVALID_ENCODING' } : { value: hash(key.sigma, forged) },
    );
  });
  holds(property, 100);
});

test('in any order of calls, a key is live until the first that uses it up', () => {
  const calls = {
    honest: (key) => kem.decapsulate(ciphertext, key),
    forged: (key) => kem.decapsulate(withBitFlipped(ciphertext, 0), key),
    export: (key) => key.export(),
    short: (key) => kem.decapsulate(ciphertext.subarray(1), key),
    destroy: (key) => key.destroy(),
  };
  const order = fc.array(fc.constantFrom(...Object.keys(calls)), { maxLength: 6 });
  const property = fc.property(fc.boolean(), order, (reusable, order) => {
    const key = kem.importSecretKey(stored, { reusable });
    let live = true;
    for (const name of order) {
      const whenLive = name === 'short' ? 'INVALID_LENGTH' : undefined;
      const code = live || name === 'destroy' ? whenLive : 'KEY_USED';
      expect(outcomeOf(() => calls[name](key)).code).toBe(code);
      live &&= name === 'short' || (reusable && name !== 'destroy');
    }
  });
  holds(property, 100);
});
