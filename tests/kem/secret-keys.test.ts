// The life of a secret key: one use, export, import and destruction.
import { inspect } from 'node:util';
import { serialize } from 'node:v8';
import { describe, expect, test, vi } from 'vitest';
import { loadBike } from '../../bindings/index.ts';
import { loadRawKem } from '../../bindings/kem/raw-kem.ts';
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

  test('has its material zeroed however it ends', async () => {
    const scheme = await loadRawKem('test', {});
    const spend = (key) => spendSecretKey(scheme, key, () => {});
    for (const end of [spend, (key) => key.export(), (key) => key.destroy()]) {
      const [{ key: material }] = scheme.keygen(seedFor('wiped', 64));
      end(createSecretKey(scheme, material, false));
      expect(material).toEqual(new Uint8Array(material.length));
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

test('a key shows no material', () => {
  const { secretKey } = begin();
  expect(JSON.stringify(secretKey)).toBe('{}');
  expect(Reflect.ownKeys(secretKey).map((name) => typeof secretKey[name])).toEqual(['symbol']);
  expect(inspect(secretKey, { showHidden: true, getters: true, depth: 9 })).not.toMatch(/\d/);
});

test('cloning a key throws, points to export, and leaves the key usable', () => {
  const { secretKey, ciphertext, sharedSecret } = begin();
  const { port1 } = new MessageChannel();
  for (const clone of [structuredClone, serialize, (value) => port1.postMessage(value)]) {
    for (const value of [secretKey, { pairs: [{ secretKey }] }]) {
      expect(() => clone(value)).toThrow(/export\(\).*could not be cloned/);
    }
  }
  port1.close();
  expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
});

test('a key from a second copy of the package is named as such, and can be moved', async () => {
  vi.resetModules();
  const second = await (await import('../../bindings/index.ts')).loadBike();
  const { secretKey, ciphertext, sharedSecret } = begin();
  expect(() => second.decapsulate(ciphertext, secretKey)).toThrow(
    bikeError('INVALID_TYPE', 'another copy of bike-wasm'),
  );
  expect(second.decapsulate(ciphertext, second.importSecretKey(secretKey.export()))).toEqual(
    sharedSecret,
  );
});

test('a key gives fresh copies of its public key for as long as it is live', () => {
  const { publicKey, secretKey, ciphertext, sharedSecret } = begin();
  secretKey.publicKey.fill(0);
  expect(secretKey.publicKey).toEqual(publicKey);
  expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
  expect(() => secretKey.publicKey).toThrow(bikeError('KEY_USED'));
});

test('a wrong layout is refused, and does not use the key up', async () => {
  const { secretKey } = begin();
  const latest = (await loadBike({ version: '5.2' })).keygen().secretKey;
  for (const [key, options, code, message] of [
    [secretKey, { layout: 'der' }, 'INVALID_PARAMETER', "'liboqs', 'reference', got 'der'"],
    [secretKey, { layout: null }, 'INVALID_PARAMETER', 'got null'],
    [secretKey, { format: 'reference' }, 'INVALID_PARAMETER', "got 'format'"],
    [secretKey, 'reference', 'INVALID_TYPE', '{ layout }'],
    [latest, { layout: 'liboqs' }, 'INVALID_PARAMETER', '5.2 has only one'],
    [latest, { layout: 'reference' }, 'INVALID_PARAMETER', '5.2 has only one'],
  ]) {
    expect(() => key.export(options)).toThrow(bikeError(code, message));
  }
  expect([secretKey.export().length, latest.export().length]).toEqual([5223, 3146]);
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

  test("each layout is written as the model's, and gives the public key back", () => {
    for (const layout of set.version === '5.1' ? ['liboqs', 'reference'] : [undefined]) {
      for (const { keygen, importSecretKey } of kems) {
        const stored = keygen({ seed: seedFor('import', 64) }).secretKey.export({ layout });
        expect(toHex(stored)).toBe(toHex(model.store(ordinary, layout)));
        expect(toHex(importSecretKey(stored).publicKey)).toBe(toHex(ordinary.publicKey));
      }
    }
  });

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

  if (set.version === '5.1') {
    test('the liboqs layout is refused with any one fault', () => {
      expectRefused(brokenLiboqsKeys(set.level));
    });
  }
});
