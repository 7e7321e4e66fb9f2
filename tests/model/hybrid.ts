// The hybrid suites, from the model, node:crypto and noble's ML-KEM.
import {
  createECDH,
  createHash,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
} from 'node:crypto';
import { ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import { fromHex, seedFor, toHex } from '../support/bytes.ts';
import { concat, modelKem } from './kem.ts';

/** All that the model draws: for its own key, and for sending to another's. */
export const DRAWS = {
  keygen: { bike: seedFor('hybrid key', 64), mlKem: seedFor('hybrid ML-KEM key', 64) },
  encapsulate: { bike: seedFor('hybrid m', 32), mlKem: seedFor('hybrid ML-KEM m', 32) },
};

/** With a first byte of zero, a longer scalar is below the order of P-521. */
export const scalarFor = (role: 'scalar' | 'sender', length = 32) =>
  seedFor(`hybrid ${role}`, length).fill(0, 0, length > 32 ? 1 : 0);

export const x25519PrivateKey = (scalar: Uint8Array) =>
  createPrivateKey({
    key: Buffer.from(`302e020100300506032b656e04220420${toHex(scalar)}`, 'hex'),
    format: 'der',
    type: 'pkcs8',
  });

export function x25519(scalar: Uint8Array, point = fromHex('09'.padEnd(64, '0'))) {
  const key = Buffer.from(`302a300506032b656e032100${toHex(point)}`, 'hex');
  const publicKey = createPublicKey({ key, format: 'der', type: 'spki' });
  return diffieHellman({ privateKey: x25519PrivateKey(scalar), publicKey });
}

/** As `x25519`, on a NIST curve. */
const ecdh = (curve: string) => (scalar: Uint8Array, point?: Uint8Array) => {
  const own = createECDH(curve);
  own.setPrivateKey(scalar);
  return point ? own.computeSecret(point) : own.getPublicKey();
};

const CURVES = {
  x25519: [x25519, 32],
  p256: [ecdh('prime256v1'), 32],
  p384: [ecdh('secp384r1'), 48],
  p521: [ecdh('secp521r1'), 66],
};

const sha3 = (...parts) =>
  concat(
    createHash('sha3-256')
      .update(concat(...parts))
      .digest(),
  );

/** One key pair's owner, who can also send to others. */
export function modelHybrid({ level, version, suite = 'x25519' }, ownScalar?: Uint8Array) {
  const [multiply, scalarBytes] = CURVES[suite.split(/[-_]/)[0]];
  const scalar = ownScalar ?? scalarFor('scalar', scalarBytes);
  const point = multiply(scalar);
  const bike = modelKem(level, version);
  const bikeKey = bike.keygen(DRAWS.keygen.bike);
  const hasMlKem = suite === 'x25519-mlkem';
  const [mlKem, mlKemName] = level === 5 ? [ml_kem1024, 'MLKEM1024'] : [ml_kem768, 'MLKEM768'];
  const mlKemKey = mlKem.keygen(DRAWS.keygen.mlKem);

  const lay = (b, m, c) => (hasMlKem ? concat(b, m, c) : concat(c, b));
  const cut = (all, bikeBytes) =>
    hasMlKem
      ? [all.subarray(0, bikeBytes), all.subarray(bikeBytes, -32), all.subarray(-32)]
      : [all.subarray(point.length), undefined, all.subarray(0, point.length)];

  function combine(b, m, c, ciphertext, publicKey) {
    const name = `BIKE-L${level}-${version}`;
    if (hasMlKem) {
      return sha3(b, m, c, ciphertext, publicKey, Buffer.from(`${name}-${mlKemName}-X25519`));
    }
    if (suite === 'x25519') return sha3(b, c, ciphertext, publicKey, Buffer.from(`X25519-${name}`));
    return concat(c, b);
  }

  const publicKey = lay(bikeKey.publicKey, mlKemKey.publicKey, point);
  return {
    publicKey,
    stored: (layout?) => lay(bike.store(bikeKey, layout), DRAWS.keygen.mlKem, scalar),
    encapsulate(to: Uint8Array) {
      const [toBike, toMlKem, toPoint] = cut(to, bikeKey.publicKey.length);
      const own = scalarFor('sender', scalarBytes);
      const b = bike.encapsulate(toBike, DRAWS.encapsulate.bike);
      const m = toMlKem && mlKem.encapsulate(toMlKem, DRAWS.encapsulate.mlKem);
      const ciphertext = lay(b.ciphertext, m?.cipherText, multiply(own));
      const secrets = [b.sharedSecret, m?.sharedSecret, multiply(own, toPoint)];
      return { ciphertext, sharedSecret: combine(...secrets, ciphertext, to) };
    },
    decapsulate(ciphertext: Uint8Array) {
      const [b, m, c] = cut(ciphertext, bikeKey.publicKey.length + 32);
      return combine(
        bike.decapsulate(b, bikeKey).sharedSecret,
        m && mlKem.decapsulate(m, mlKemKey.secretKey),
        multiply(scalar, c),
        ciphertext,
        publicKey,
      );
    },
  };
}
