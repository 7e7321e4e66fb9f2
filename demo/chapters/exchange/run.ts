/** One seeded key exchange, as both pages of the chapter show it. */
import { type Bike, LEVELS, type Level, loadBike } from 'bike-wasm';
import { timeAll } from '../../../bench/timing.ts';
import { unpack } from '../../bits.ts';
import { CODES } from '../../parameters.ts';
import { seededBytes } from '../../seeds.ts';

export type Kems = Record<Level, Bike>;
export type Exchange = ReturnType<typeof runExchange>;

/** Of m, σ, c1 and the shared secret. */
export const SECRET_BYTES = 32;

export async function loadKems(): Promise<Kems> {
  const entries = LEVELS.map(async (level) => [level, await loadBike({ level })]);
  return Object.fromEntries(await Promise.all(entries));
}

/** The bits that can be flipped on the wire: those of c0, without its padding, then those of c1. */
export const ciphertextBits = (level: Level) => CODES[level].r + 8 * SECRET_BYTES;

export function runExchange(kem: Bike, seed: number, flip: number | undefined) {
  const code = CODES[kem.level];
  const { r } = code;
  const block = kem.sizes.publicKey;
  const keySeed = seededBytes(`Alice ${seed}`, 2 * SECRET_BYTES);
  const m = seededBytes(`Bob ${seed}`, SECRET_BYTES);

  // The key is reusable only so that it can be shown after it has decapsulated.
  const { publicKey, secretKey } = kem.keygen({ seed: keySeed, reusable: true });
  const { ciphertext, sharedSecret: bobSecret } = kem.encapsulateForTesting(publicKey, m);
  const received = ciphertext.map((byte, i) => {
    const bit = flip === undefined ? -1 : flip < r ? flip : flip - r + 8 * block;
    return i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte;
  });
  const aliceSecret = kem.decapsulate(received, secretKey);

  const key = secretKey.export({ layout: 'reference' });
  const [h0, h1] = [key.subarray(0, block), key.subarray(block, 2 * block)];
  const [c0, c1] = [received.subarray(0, block), received.subarray(block)];
  const wire = new Uint8Array(ciphertextBits(kem.level));
  wire.set(unpack(r, c0));
  wire.set(unpack(8 * SECRET_BYTES, c1), r);

  return {
    ...{ code, flip, m, h0, h1, sigma: key.subarray(2 * block) },
    ...{ sent: ciphertext, received, c0, c1, bobSecret, aliceSecret },
    agreed: bobSecret.join() === aliceSecret.join(),
    bits: {
      key: unpack(r, h0, h1),
      publicKey: unpack(r, publicKey),
      m: unpack(8 * m.length, m),
      wire,
    },
  };
}

export function timeExchange(kem: Bike) {
  const { publicKey, secretKey } = kem.keygen({ reusable: true });
  const { ciphertext } = kem.encapsulate(publicKey);
  return timeAll({
    keygen: () => kem.keygen(),
    encapsulate: () => kem.encapsulate(publicKey),
    decapsulate: () => kem.decapsulate(ciphertext, secretKey),
  });
}
