// The life of a secret key: one use, export, import and destruction.
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { createSecretKey, spendSecretKey } from '../../bindings/kem/secret-key.ts';
import { modelKem } from '../model/kem.ts';
import { seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { bikeError } from '../support/errors.ts';
import { awkwardKeys, brokenLiboqsKeys } from '../support/keys.ts';
import { BACKENDS, SETS } from '../support/sets.ts';

const kem = await loadBike();

function begin(options = {}) {
  const pair = kem.keygen(options);
  return { ...pair, ...kem.encapsulate(pair.publicKey) };
}

describe('a one-time key', () => {
  test.each([
    ['already decapsulated', (key, ciphertext) => kem.decapsulate(ciphertext, key)],
    [
      'already decapsulated',
      (key, ciphertext) => kem.decapsulate(withBitFlipped(ciphertext, 0), key),
    ],
    ['exported', (key) => key.export()],
    ['destroyed', (key) => key.destroy()],
    ['destroyed', (key) => key[Symbol.dispose]()],
  ])('is used up, and says that it was %s', (fate, use) => {
    const { secretKey, ciphertext } = begin();
    use(secretKey, ciphertext);
    expect(() => kem.decapsulate(ciphertext, secretKey)).toThrow(bikeError('KEY_USED', fate));
    secretKey.destroy();
    expect(() => secretKey.export()).toThrow(bikeError('KEY_USED', fate));
  });

  test('outlives a call that throws', async () => {
    const { secretKey, ciphertext, sharedSecret } = begin();
    const padded = withBitFlipped(ciphertext, 8 * kem.sizes.publicKey - 1);
    for (const bad of ['text', ciphertext.subarray(1), padded]) {
      expect(() => kem.decapsulate(bad, secretKey)).toThrow();
    }
    for (const other of [await loadBike({ level: 3 }), await loadBike({ version: '5.2' })]) {
      expect(() => other.decapsulate(ciphertext, secretKey)).toThrow(
        bikeError('KEY_MISMATCH', `BIKE-L${other.level}-${other.version}, got one of BIKE-L1-5.1`),
      );
    }
    expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
  });

  test('is one-time again after import', () => {
    const { secretKey, ciphertext, sharedSecret } = begin({ reusable: true });
    const imported = kem.importSecretKey(secretKey.export());
    expect(imported.reusable).toBe(false);
    expect(kem.decapsulate(ciphertext, imported)).toEqual(sharedSecret);
    expect(() => kem.decapsulate(ciphertext, imported)).toThrow(bikeError('KEY_USED'));
  });

  test('has its material zeroed however it ends', () => {
    const scheme = { name: 'test', exportKey: (material) => material.slice() };
    const spend = (key) => spendSecretKey(scheme, key, () => {});
    for (const end of [spend, (key) => key.export(), (key) => key.destroy()]) {
      const material = Uint8Array.of(1, 2, 3);
      end(createSecretKey(scheme, material, false));
      expect(material).toEqual(new Uint8Array(3));
    }
  });
});

test('a reusable key lasts until it is destroyed', () => {
  const { secretKey, ciphertext, sharedSecret } = begin({ reusable: true });
  for (const key of [secretKey, kem.importSecretKey(secretKey.export(), { reusable: true })]) {
    for (let i = 0; i < 2; i++) {
      expect(kem.decapsulate(ciphertext, key)).toEqual(sharedSecret);
      key.export().fill(0);
    }
    key.destroy();
    expect(() => kem.decapsulate(ciphertext, key)).toThrow(bikeError('KEY_USED', 'destroyed'));
  }
});

test('a key works with any load of its level and version, on either binary', async () => {
  const { secretKey, ciphertext, sharedSecret } = begin();
  const scalar = await loadBike({ backend: 'scalar' });
  expect(scalar.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
});

test('a key shows no material, and a clone of it is no key', () => {
  const { secretKey, ciphertext } = begin();
  expect(JSON.stringify(secretKey)).toBe('{}');
  expect(Reflect.ownKeys(secretKey)).toEqual([]);
  expect(inspect(secretKey, { showHidden: true, getters: true, depth: 9 })).not.toMatch(/\d/);
  const clone = structuredClone(secretKey);
  expect(() => kem.decapsulate(ciphertext, clone)).toThrow(bikeError('INVALID_TYPE'));
});

describe.each(SETS)('importing at $version level $level', async (set) => {
  const model = modelKem(set.level, set.version);
  const kems = await Promise.all(BACKENDS.map((backend) => loadBike({ ...set, backend })));
  const shortLayout = set.version === '5.1' ? 'reference' : '5.2';
  const ordinary = model.keygen(seedFor('import', 64));

  function expectRefused(faults: Record<string, Uint8Array>) {
    for (const [fault, bytes] of Object.entries(faults)) {
      for (const { importSecretKey } of kems) {
        expect(() => importSecretKey(bytes), fault).toThrow(bikeError('INVALID_SECRET_KEY'));
      }
    }
  }

  test('the short layout recovers the public key, and lists positions in rising order', () => {
    const sort = (positions: number[]) => positions.toSorted((a, b) => a - b);
    for (const key of [ordinary, ...Object.values(awkwardKeys(set))]) {
      const expected = toHex(model.store({ ...key, h0: sort(key.h0), h1: sort(key.h1) }));
      for (const { importSecretKey } of kems) {
        expect(toHex(importSecretKey(model.store(key, shortLayout)).export())).toBe(expected);
      }
    }
  });

  test('the short layout is refused with a wrong weight, padding or mu', () => {
    const good = model.store(ordinary, shortLayout);
    const blockBits = 8 * Math.ceil(model.r / 8);
    const flipped = (...bits: number[]) => withBitFlipped(good, ...bits);
    const [first, second] = ordinary.h0;
    expectRefused({
      'all zero': new Uint8Array(good.length),
      'all ones': new Uint8Array(good.length).fill(255),
      'h0 lacks two bits': flipped(first, second),
      'h0 has two more': flipped(first ^ 1, second ^ 1),
      'h1 lacks a bit': flipped(blockBits + ordinary.h1[0]),
      'a bit moved from h0 to h1': flipped(first, blockBits + first),
      'a bit of h0 moved into the padding': flipped(first, model.r),
      'h1 has padding': flipped(2 * blockBits - 1),
      ...(set.version === '5.2' && {
        'the first bit of mu': flipped(2 * blockBits),
        'the last bit of mu': flipped(2 * blockBits + 255),
      }),
    });
  });

  test.runIf(set.version === '5.1')('the liboqs layout is refused with any one fault', () => {
    expectRefused(brokenLiboqsKeys(set.level));
  });
});
