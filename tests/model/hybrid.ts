// X25519 with BIKE, from the model and node:crypto.
import { createHash, createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { fromHex, seedFor, toHex } from '../support/bytes.ts';
import { concat, modelKem } from './kem.ts';

export function x25519(scalar: Uint8Array, point = fromHex('09'.padEnd(64, '0'))) {
  const der = (prefix, bytes) => ({
    key: Buffer.from(prefix + toHex(bytes), 'hex'),
    format: 'der',
  });
  return diffieHellman({
    privateKey: createPrivateKey({
      ...der('302e020100300506032b656e04220420', scalar),
      type: 'pkcs8',
    }),
    publicKey: createPublicKey({ ...der('302a300506032b656e032100', point), type: 'spki' }),
  });
}

/** One key pair's owner, who can also send to others. */
export function modelHybrid({ level, version }, scalar = seedFor('hybrid scalar', 32)) {
  const bike = modelKem(level, version);
  const key = bike.keygen(seedFor('hybrid key', 64));
  const publicKey = concat(x25519(scalar), key.publicKey);
  const label = Buffer.from(`X25519-BIKE-L${level}-${version}`);
  const combine = (...parts) =>
    Uint8Array.from(
      createHash('sha3-256')
        .update(concat(...parts, label))
        .digest(),
    );
  return {
    publicKey,
    stored: (layout?) => concat(scalar, bike.store(key, layout)),
    encapsulate(to: Uint8Array) {
      const own = seedFor('hybrid sender', 32);
      const sent = bike.encapsulate(to.subarray(32), seedFor('hybrid m', 32));
      const ciphertext = concat(x25519(own), sent.ciphertext);
      const secrets = [sent.sharedSecret, x25519(own, to.subarray(0, 32))];
      return { ciphertext, sharedSecret: combine(...secrets, ciphertext, to) };
    },
    decapsulate(ciphertext: Uint8Array) {
      const { sharedSecret } = bike.decapsulate(ciphertext.subarray(32), key);
      return combine(
        sharedSecret,
        x25519(scalar, ciphertext.subarray(0, 32)),
        ciphertext,
        publicKey,
      );
    },
  };
}
