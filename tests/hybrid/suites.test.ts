// What each suite sends and derives, against the model.
import { randomBytes } from 'node:crypto';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadHybrid, SUITES } from '../../bindings/hybrid/index.ts';
import { modelHybrid } from '../model/hybrid.ts';
import { toHex, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { bikeError } from '../support/errors.ts';
import { SETS } from '../support/sets.ts';

const GROUPS = Object.entries({ x25519: 1, p256: 1, p384: 3, p521: 5 }).map(([curve, level]) => ({
  suite: `${curve}_bikel${level}`,
  level,
  version: '5.1',
}));
const withSuite = (suite, sets) => effort(sets, SETS).map((set) => ({ ...set, suite }));

afterEach(() => vi.restoreAllMocks());

describe.each([
  ...withSuite('x25519', [SETS[0], SETS[3], SETS[4]]),
  ...withSuite('x25519-mlkem', [SETS[0], SETS[1], SETS[5]]),
  ...GROUPS,
])('$suite, $version level $level', (set) => {
  test('agrees with another implementation on secrets, stored keys and sizes', async () => {
    const [kem, other] = [await loadHybrid(set), modelHybrid(set)];
    const sent = await kem.encapsulate(other.publicKey);
    expect(sent.sharedSecret).toEqual(other.decapsulate(sent.ciphertext));

    const { publicKey, secretKey } = await kem.keygen({ reusable: true });
    const received = other.encapsulate(publicKey);
    const stored = await secretKey.export();
    for (const key of [secretKey, await kem.importSecretKey(stored)]) {
      expect(key.publicKey).toEqual(publicKey);
      expect(await kem.decapsulate(received.ciphertext, key)).toEqual(received.sharedSecret);
    }

    for (const layout of set.version === '5.1' ? ['liboqs', 'reference'] : [undefined]) {
      const imported = await kem.importSecretKey(other.stored(layout));
      expect(imported.publicKey).toEqual(other.publicKey);
      expect(await imported.export({ layout })).toEqual(other.stored(layout));
      expect(() => imported.publicKey).toThrow(bikeError('KEY_USED'));
    }

    for (const [name, bytes] of Object.entries({ publicKey, secretKey: stored, ...sent })) {
      expect([bytes.length, bytes.buffer.byteLength]).toEqual([kem.sizes[name], kem.sizes[name]]);
    }
  });
});

describe.each(SUITES)('%s', (suite) => {
  test('has keys that cannot be cloned, and that fit no other suite', async () => {
    const { secretKey } = await (await loadHybrid({ suite })).keygen();
    expect(() => structuredClone(secretKey)).toThrow('could not be cloned');
    for (const other of SUITES.filter((each) => each !== suite)) {
      const kem = await loadHybrid({ suite: other });
      await expect(kem.decapsulate(new Uint8Array(), secretKey)).rejects.toThrow(
        bikeError('KEY_MISMATCH'),
      );
    }
  });

  test('refuses a random source that leaves any one of its draws zero', async () => {
    const kem = await loadHybrid({ suite });
    const { publicKey } = await kem.keygen();
    const fill = crypto.getRandomValues.bind(crypto);
    const source = vi.spyOn(crypto, 'getRandomValues');
    for (const faulty of suite === 'x25519-mlkem' ? [0, 1] : [0]) {
      for (const call of [kem.keygen, () => kem.encapsulate(publicKey)]) {
        let draws = 0;
        source.mockImplementation((a) => (draws++ === faulty ? randomBytes(a.length) : fill(a)));
        await expect(call()).rejects.toThrow(bikeError('CRYPTO_UNAVAILABLE', 'only zeros'));
      }
    }
  });
});

describe.each(GROUPS)('the name $suite', ({ suite, level }) => {
  test('fixes the level and version', async () => {
    expect(await loadHybrid({ suite })).toMatchObject({ suite, level, version: '5.1' });
    for (const [name, value] of Object.entries({ level: level === 1 ? 3 : 1, version: '5.2' })) {
      await expect(loadHybrid({ suite, [name]: value })).rejects.toThrow(
        bikeError('INVALID_PARAMETER', `${name} of ${suite}`),
      );
    }
  });
});

describe.each(GROUPS.slice(1))('$suite', async ({ suite }) => {
  const kem = await loadHybrid({ suite });

  test('refuses a point that is off the curve or in another form, and keeps the key', async () => {
    const { publicKey, secretKey } = await kem.keygen();
    const { ciphertext, sharedSecret } = await kem.encapsulate(publicKey);
    for (const [bits, fault] of [
      [[80], 'off the curve'],
      [[1], 'not uncompressed'],
      [[0, 1], 'not uncompressed'],
      [[2], 'not uncompressed'],
    ]) {
      const refusal = bikeError('INVALID_ENCODING', fault);
      await expect(kem.encapsulate(withBitFlipped(publicKey, ...bits))).rejects.toThrow(refusal);
      const forged = withBitFlipped(ciphertext, ...bits);
      await expect(kem.decapsulate(forged, secretKey)).rejects.toThrow(refusal);
    }
    expect(await kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
  });

  test('checks points itself, since WebKitGTK does not', async () => {
    const { publicKey } = await kem.keygen();
    const importKey = vi.spyOn(crypto.subtle, 'importKey');
    await expect(kem.encapsulate(withBitFlipped(publicKey, 80))).rejects.toThrow('off the curve');
    expect(importKey).not.toHaveBeenCalled();
  });

  test("finds an imported key's point, whichever of the two roots its y is", async () => {
    for (let i = 0; i < 12; i++) {
      const { publicKey, secretKey } = await kem.keygen();
      const imported = await kem.importSecretKey(await secretKey.export());
      expect(toHex(imported.publicKey)).toBe(toHex(publicKey));
    }
  });

  test('refuses a stored scalar of zero', async () => {
    const stored = await (await kem.keygen()).secretKey.export();
    stored.fill(0, 0, kem.sizes.sharedSecret - 32);
    await expect(kem.importSecretKey(stored)).rejects.toThrow(bikeError('INVALID_SECRET_KEY'));
  });
});

describe('x25519-mlkem', async () => {
  const set = { suite: 'x25519-mlkem', level: 1, version: '5.1' };
  const [kem, other] = [await loadHybrid(set), modelHybrid(set)];

  test.each([0, 1573, 1573 + 1088])(
    'a forgery at byte %i gives the rejection secret',
    async (at) => {
      const forged = withBitFlipped((await kem.encapsulate(other.publicKey)).ciphertext, 8 * at);
      const secretKey = await kem.importSecretKey(other.stored());
      expect(await kem.decapsulate(forged, secretKey)).toEqual(other.decapsulate(forged));
    },
  );

  test('a public key that fails the modulus check of FIPS 203 is refused', async () => {
    await expect(kem.encapsulate(other.publicKey.slice().fill(255, 1541, 1544))).rejects.toThrow(
      bikeError('INVALID_ENCODING', 'ML-KEM'),
    );
  });
});

test('an unknown suite is refused, with the known ones', async () => {
  await expect(loadHybrid({ suite: 'x448_bikel3' })).rejects.toThrow(
    bikeError('INVALID_PARAMETER', "'p521_bikel5', got 'x448_bikel3'"),
  );
});
