// Exchanges that OpenSSL 3.0 made with oqs-provider and liboqs 0.16. No seed gives its side of them.
import { expect, test } from 'vitest';
import { loadHybrid } from '../../bindings/hybrid/index.ts';
import { loadBike } from '../../bindings/index.ts';
import { concat } from '../model/kem.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { readExtra } from '../support/vectors.ts';

const { groups } = readExtra('oqs-provider');

test.each(['x25519_bikel1', 'p256_bikel1', 'p384_bikel3', 'p521_bikel5'])(
  '%s gives the public key and the secret that OpenSSL does',
  async (suite) => {
    const vector = groups.find(({ group }) => group === suite);
    const bike = await loadBike({ level: vector.level });
    const bikeKey = bike.keygen({ seed: fromHex(vector.keygen_random) }).secretKey.export();
    const kem = await loadHybrid({ suite });
    const key = await kem.importSecretKey(concat(fromHex(vector.classical_private_key), bikeKey));
    expect(toHex(key.publicKey)).toBe(vector.pk);
    expect(toHex(await kem.decapsulate(fromHex(vector.ct), key))).toBe(vector.ss);
  },
);
