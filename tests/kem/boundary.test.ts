// What the calls accept, refuse and return.
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { BikeError, loadBike } from '../../bindings/index.ts';
import { modelKem } from '../model/kem.ts';
import { PARAMS } from '../model/params.ts';
import { seedFor, toHex, withBitFlipped } from '../support/bytes.ts';
import { bikeError } from '../support/errors.ts';
import { BUILDS } from '../support/sets.ts';

const kem = await loadBike();
const [seed, m] = [seedFor('seed', 64), seedFor('m', 32)];
const { publicKey, secretKey } = kem.keygen({ seed, reusable: true });
const { ciphertext } = kem.encapsulateForTesting(publicKey, m);

afterEach(() => vi.unstubAllGlobals());

describe.each([
  ['seed', seed, (input) => kem.keygen({ seed: input }).publicKey],
  ['seeds[0]', seed, (input) => kem.keygenBatch(1, { seeds: [input] })[0].publicKey],
  ['publicKey', publicKey, (input) => kem.encapsulateForTesting(input, m).ciphertext],
  ['m', m, (input) => kem.encapsulateForTesting(publicKey, input).sharedSecret],
  ['ciphertext', ciphertext, (input) => kem.decapsulate(input, secretKey)],
  ['a secret key', secretKey.export(), (input) => kem.importSecretKey(input).export()],
])('%s', (name, good, call) => {
  const { length } = good;
  const filled = (array: Uint8Array) => {
    array.set(good);
    return array;
  };

  test('may be any view, a Buffer, an ArrayBuffer or from another realm, and is not changed', () => {
    const expected = toHex(call(good));
    const foreign = filled(runInNewContext(`new Uint8Array(${length})`));
    const views = Array.from({ length: 15 }, (_, i) =>
      filled(new Uint8Array(length + 32).fill(255).subarray(i + 1, i + 1 + length)),
    );
    const shared = filled(new Uint8Array(new SharedArrayBuffer(length)));
    const inputs = [
      ...views,
      Buffer.from(good),
      good.slice().buffer,
      foreign,
      foreign.buffer,
      shared,
    ];
    for (const input of inputs) {
      expect(toHex(call(input))).toBe(expected);
      expect(toHex(new Uint8Array(input))).toBe(toHex(good));
    }
  });

  test('may be no other type, even of the right length', () => {
    const arrays = [Uint16Array, Int8Array, Uint8ClampedArray, Array].map((Type) =>
      Type.from(good),
    );
    const others = ['x'.repeat(length), new DataView(good.buffer), { length }, length, null];
    for (const input of [
      ...arrays,
      ...others,
      secretKey,
      ...(name === 'seed' ? [] : [undefined]),
    ]) {
      expect(() => call(input)).toThrow(bikeError('INVALID_TYPE', `${name} must be a Uint8Array`));
    }
  });

  test('may not be short, long, empty or detached', () => {
    const detached = good.slice();
    structuredClone(detached.buffer, { transfer: [detached.buffer] });
    const wrong = [length - 1, length + 1, 0, 2 ** 24].map((size) => new Uint8Array(size));
    for (const input of [...wrong, detached, detached.buffer]) {
      expect(() => call(input)).toThrow(bikeError('INVALID_LENGTH', `got ${input.byteLength}`));
    }
  });

  test('gives an output that owns its buffer and that later calls leave alone', async () => {
    const output = call(good);
    const before = toHex(output);
    (await loadBike({ level: 5 })).keygen();
    expect(output.constructor).toBe(Uint8Array);
    expect([output.byteOffset, output.buffer.byteLength]).toEqual([0, output.length]);
    expect(toHex(output)).toBe(before);
  });
});

test.each([
  [1541, 'a level 1 public key'],
  [3115, 'a level 3 ciphertext'],
  [16494, 'a level 5 secret key of version 5.1'],
  [3146, 'a level 1 secret key of version 5.2'],
])('a ciphertext of %i bytes is recognised as %s', (length, what) => {
  expect(() => kem.decapsulate(new Uint8Array(length), secretKey)).toThrow(
    bikeError('INVALID_LENGTH', `must be 1573 bytes, got ${length}, the length of ${what}`),
  );
});

test('a key in DER or PEM is recognised as such, however its file was saved', () => {
  const pair = generateKeyPairSync('rsa', { modulusLength: 2048 });
  for (const [call, key, type] of [
    [kem.encapsulate, pair.publicKey, 'spki'],
    [kem.importSecretKey, pair.privateKey, 'pkcs8'],
  ]) {
    const [der, pem] = ['der', 'pem'].map((format) => key.export({ type, format }));
    expect(() => call(der)).toThrow(bikeError('INVALID_LENGTH', 'wrapped in DER'));
    expect(() => call(der.subarray(1))).toThrow(bikeError('INVALID_LENGTH', /got \d+$/));
    for (const text of [pem, `\ufeffMy key\r\n\r\n${pem.replaceAll('\n', '\r\n')}`]) {
      expect(() => call(text)).toThrow(bikeError('INVALID_TYPE', 'wrapped in PEM'));
      expect(() => call(Buffer.from(text))).toThrow(bikeError('INVALID_LENGTH', 'wrapped in PEM'));
    }
  }
});

test('a seed whose first half is zero is refused, and every seed near it keeps its key', () => {
  const zeros = new Uint8Array(64);
  for (const wiped of [zeros, seed.slice().fill(0, 0, 32)]) {
    expect(() => kem.keygen({ seed: wiped })).toThrow(bikeError('INVALID_PARAMETER', 'zeros'));
    expect(() => kem.keygenBatch(2, { seeds: [seed, wiped] })).toThrow(
      bikeError('INVALID_PARAMETER', 'first 32 bytes of seeds[1]'),
    );
  }
  for (const near of [withBitFlipped(zeros, 0), withBitFlipped(zeros, 255)]) {
    expect(kem.keygen({ seed: near }).publicKey).toEqual(modelKem(1).keygen(near).publicKey);
  }
});

test('raw bytes in place of a SecretKey point to importSecretKey', () => {
  for (const key of [secretKey.export(), undefined, {}]) {
    expect(() => kem.decapsulate(ciphertext, key)).toThrow(
      bikeError('INVALID_TYPE', 'importSecretKey'),
    );
  }
});

test('unknown options and values are refused, and no secret is quoted', () => {
  const refused = (part: string) => bikeError('INVALID_PARAMETER', part);
  expect(() => kem.keygen({ reuseable: true })).toThrow(refused("got 'reuseable'"));
  expect(() => kem.keygen({ reusable: 'false' })).toThrow(refused("got 'false'"));
  expect(() => kem.keygen({ reusable: toHex(seed) })).toThrow(refused('got string'));
  expect(() => kem.keygenBatch(1, { seed })).toThrow(refused("got 'seed'"));
  expect(() => kem.importSecretKey(secretKey.export(), { seed })).toThrow(refused("got 'seed'"));
  expect(() => kem.keygen(seed)).toThrow(bikeError('INVALID_TYPE', /reusable }, got Uint8Array$/));
  expect(() => kem.keygen(null)).toThrow(BikeError);
});

describe.each(BUILDS)('$version level $level on $backend', (build) => {
  const { r } = PARAMS[build.level];

  test('refuses each padding bit, alone and with the bit that it wraps onto', async () => {
    const kem = await loadBike(build);
    const { publicKey, secretKey } = kem.keygen({ seed });
    const { ciphertext } = kem.encapsulateForTesting(publicKey, m);
    const refused = bikeError('INVALID_ENCODING', 'padding');
    for (let bit = r; bit % 8 !== 0; bit++) {
      for (const bits of [[bit], [bit, bit - r]]) {
        const spoil = (bytes: Uint8Array) => withBitFlipped(bytes, ...bits);
        expect(() => kem.encapsulate(spoil(publicKey))).toThrow(refused);
        expect(() => kem.decapsulate(spoil(ciphertext), secretKey)).toThrow(refused);
      }
    }
  });

  test('refuses a public key of even weight', async () => {
    const kem = await loadBike(build);
    const { publicKey } = kem.keygen({ seed });
    const flipped = [0, r - 1].map((bit) => withBitFlipped(publicKey, bit));
    for (const even of [new Uint8Array(publicKey.length), ...flipped]) {
      expect(() => kem.encapsulate(even)).toThrow(bikeError('INVALID_ENCODING', 'odd weight'));
    }
  });
});

describe('randomness', () => {
  test('is fresh for each call, and encapsulate takes none', () => {
    expect(kem.keygen().publicKey).not.toEqual(kem.keygen().publicKey);
    expect(kem.encapsulate(publicKey)).not.toEqual(kem.encapsulate(publicKey));
    expect(() => kem.encapsulate(publicKey, m)).toThrow(bikeError('INVALID_PARAMETER'));
  });

  test('is all from getRandomValues, and is wiped after use', () => {
    const drawn = [];
    vi.stubGlobal('crypto', {
      getRandomValues(array) {
        array.set(array.length === 64 ? seed : m);
        drawn.push(array);
      },
    });
    expect(kem.keygen().secretKey.export()).toEqual(secretKey.export());
    expect(kem.encapsulate(publicKey).ciphertext).toEqual(ciphertext);
    expect(drawn).toEqual([new Uint8Array(64), new Uint8Array(32)]);
  });

  test('is refused from a mock that returns its bytes and leaves the argument zero', () => {
    vi.stubGlobal('crypto', { getRandomValues: (array) => randomBytes(array.length) });
    for (const call of [kem.keygen, () => kem.keygenBatch(2), () => kem.encapsulate(publicKey)]) {
      expect(call).toThrow(bikeError('CRYPTO_UNAVAILABLE', 'only zeros'));
    }
  });

  test('is refused when it gives a batch one key twice', () => {
    vi.stubGlobal('crypto', { getRandomValues: (array) => array.fill(7) });
    expect(() => kem.keygenBatch(2)).toThrow(bikeError('CRYPTO_UNAVAILABLE', 'repeats'));
  });

  test('has no fallback', () => {
    const cause = new Error('no entropy');
    const getRandomValues = () => {
      throw cause;
    };
    for (const call of [kem.keygen, () => kem.keygenBatch(2), () => kem.encapsulate(publicKey)]) {
      vi.stubGlobal('crypto', undefined);
      expect(call).toThrow(bikeError('CRYPTO_UNAVAILABLE'));
      vi.stubGlobal('crypto', { getRandomValues });
      expect(call).toThrow(expect.objectContaining({ code: 'CRYPTO_UNAVAILABLE', cause }));
    }
  });
});
