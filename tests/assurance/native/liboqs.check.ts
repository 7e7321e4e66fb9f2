// Live exchanges with native liboqs. Its calls take no seed, so a failure prints what it was given.
import { randomBytes, randomInt } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { startPeer } from '../../../bench/peer/peer.ts';
import { loadBike } from '../../../bindings/index.ts';
import { modelKem } from '../../model/kem.ts';
import { toHex, withBitFlipped } from '../../support/bytes.ts';
import { effort } from '../../support/effort.ts';
import { awkwardKeys } from '../../support/keys.ts';

const EXCHANGES = 1000;

const peer = await startPeer();
afterAll(peer.close);

describe.each([1, 3, 5] as const)(`level %i with ${peer.name}`, async (level) => {
  const kem = await loadBike({ level });
  const model = modelKem(level);
  const c1At = 8 * kem.sizes.publicKey;

  /** Both sides decapsulate with the same key bytes, and must agree. */
  async function decapsulateOnBoth(ciphertext: Uint8Array, stored: Uint8Array) {
    const ours = toHex(kem.decapsulate(ciphertext, kem.importSecretKey(stored)));
    const theirs = toHex(await peer.decapsulate(level, ciphertext, stored));
    expect(ours, `ciphertext ${toHex(ciphertext)}, key ${toHex(stored)}`).toBe(theirs);
    return ours;
  }

  /** Padding stays clear: liboqs folds it into the polynomial, and we refuse it. */
  const forgeries = [
    (honest) => withBitFlipped(honest, randomInt(model.r)),
    (honest) => withBitFlipped(honest, c1At + randomInt(256)),
    (honest) => withBitFlipped(honest, ...Array.from({ length: 21 }, () => randomInt(model.r))),
    (honest) => Uint8Array.from(randomBytes(honest.length)).with(kem.sizes.publicKey - 1, 0),
    (honest) => new Uint8Array(honest.length),
  ];

  async function exchange(keygen, encapsulate) {
    for (let i = 0; i < EXCHANGES / 2; i++) {
      const { publicKey, secretKey } = await keygen();
      const { ciphertext, sharedSecret } = await encapsulate(publicKey);
      const forged = forgeries[i % forgeries.length](ciphertext);
      expect(await decapsulateOnBoth(ciphertext, secretKey)).toBe(toHex(sharedSecret));
      expect(await decapsulateOnBoth(forged, secretKey)).not.toBe(toHex(sharedSecret));
      expect(toHex(kem.importSecretKey(secretKey).export())).toBe(toHex(secretKey));
    }
  }

  test('their keys and our ciphertexts', () => exchange(() => peer.keygen(level), kem.encapsulate));

  test('our keys and their ciphertexts', () => {
    function keygen() {
      const { publicKey, secretKey } = kem.keygen();
      return { publicKey, secretKey: secretKey.export() };
    }
    return exchange(keygen, (publicKey) => peer.encapsulate(level, publicKey));
  });

  test('a weak key fails to decode the same ciphertexts', async () => {
    const { weak } = awkwardKeys({ level, version: '5.1' });
    const outcomes = new Set();
    for (let i = 0; i < effort(100, EXCHANGES); i++) {
      const { ciphertext, sharedSecret } = await peer.encapsulate(level, weak.publicKey);
      outcomes.add(
        (await decapsulateOnBoth(ciphertext, model.store(weak))) === toHex(sharedSecret),
      );
    }
    expect(outcomes).toEqual(new Set([true, false]));
  });
});
