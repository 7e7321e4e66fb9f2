/** The KEM as users see it: fresh randomness, and secret keys that are opaque and work once. */

import { BIKE_MAX_BATCH, BIKE_MESSAGE_BYTES, BIKE_SEED_BYTES } from '../generated/kem.ts';
import {
  type Bytes,
  type BytesLike,
  checkBytes,
  isZero,
  withRandomBytes,
} from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import type { Backend } from '../runtime/memory.ts';
import { checkInteger, checkLoneArgument, checkOptions, typeName } from '../runtime/options.ts';
import {
  type Encapsulation,
  type Level,
  type LoadOptions,
  loadRawKem,
  type RawKem,
  type Sizes,
  type Version,
} from './raw-kem.ts';
import {
  checkReusable,
  createSecretKey,
  type KeyOptions,
  type SecretKey,
  spendSecretKey,
} from './secret-key.ts';

const MAX_KEYS = 4096;

export interface KeyPair {
  publicKey: Bytes;
  secretKey: SecretKey;
}

export interface KeygenOptions extends KeyOptions {
  /**
   * 64 random bytes, drawn afresh by default. The first 32 alone decide the public key, and the
   * last 32 are sigma. A seed is as secret as its key, and as one-time.
   */
  seed?: BytesLike | undefined;
}

export interface KeygenBatchOptions extends KeyOptions {
  /** One 64-byte seed for each key pair, drawn afresh by default. Their first halves must differ. */
  seeds?: readonly BytesLike[] | undefined;
}

/** BIKE at one level and version. Every method is synchronous and throws only {@link BikeError}. */
export interface Bike {
  readonly level: Level;
  readonly version: Version;
  readonly backend: Backend;
  readonly sizes: Sizes;

  /** Makes a key pair, for one exchange. */
  keygen(options?: KeygenOptions): KeyPair;

  /** Makes 1 to 4096 key pairs, the same as `keygen` would, with one inversion for every 32. */
  keygenBatch(count: number, options?: KeygenBatchOptions): KeyPair[];

  /** Makes a fresh shared secret, and the ciphertext that carries it to the key's owner. */
  encapsulate(publicKey: BytesLike): Encapsulation;

  /**
   * Encapsulates the given 32-byte message, for known answers and teaching. Never use it for real
   * secrets: one `m` sent to two public keys reveals the shared secret.
   */
  encapsulateForTesting(publicKey: BytesLike, m: BytesLike): Encapsulation;

  /**
   * Recovers the shared secret, and wipes the key unless it is reusable. A forged ciphertext is no
   * error: it gives an unrelated secret. A call that throws leaves the key usable.
   */
  decapsulate(ciphertext: BytesLike, secretKey: SecretKey): Bytes;

  /** Checks and wraps the bytes of a secret key. Wiping `bytes` is up to the caller. */
  importSecretKey(bytes: BytesLike, options?: KeyOptions): SecretKey;
}

function checkSeed(name: string, value: unknown): Uint8Array {
  const seed = checkBytes(name, value, [BIKE_SEED_BYTES]);
  if (!isZero(seed.subarray(0, BIKE_SEED_BYTES / 2))) return seed;
  throw new BikeError(
    'INVALID_PARAMETER',
    `the first 32 bytes of ${name} decide the key and must be random, got zeros; was it wiped?`,
  );
}

function checkSeeds(seeds: unknown, count: number): Uint8Array[] {
  if (!Array.isArray(seeds)) {
    throw new BikeError('INVALID_TYPE', `seeds must be an array of seeds, got ${typeName(seeds)}`);
  }
  if (seeds.length !== count) {
    throw new BikeError('INVALID_LENGTH', `seeds must hold ${count} seeds, got ${seeds.length}`);
  }
  return Array.from(seeds, (seed, i) => checkSeed(`seeds[${i}]`, seed));
}

/** Runs `use` on the seeds laid end to end, then wipes that copy. */
function withJoined<T>(seeds: Uint8Array[], use: (joined: Uint8Array) => T): T {
  const joined = new Uint8Array(seeds.length * BIKE_SEED_BYTES);
  try {
    for (const [i, seed] of seeds.entries()) joined.set(seed, i * BIKE_SEED_BYTES);
    return use(joined);
  } finally {
    joined.fill(0);
  }
}

function makeKeyPairs(raw: RawKem, count: number, reusable: boolean, seeds?: Uint8Array[]) {
  const pairs: KeyPair[] = [];
  const addPairs = (joined: Uint8Array) => {
    for (const { publicKey, key } of raw.keygen(joined)) {
      pairs.push({ publicKey, secretKey: createSecretKey(raw, key, reusable) });
    }
  };
  for (let first = 0; first < count; first += BIKE_MAX_BATCH) {
    const size = Math.min(BIKE_MAX_BATCH, count - first);
    if (seeds) withJoined(seeds.slice(first, first + size), addPairs);
    else withRandomBytes(size * BIKE_SEED_BYTES, addPairs);
  }
  return pairs;
}

/** Refuses a batch that holds one key twice. Public keys show that, so no secrets are compared. */
function checkDistinct(pairs: KeyPair[], areSeeded: boolean): KeyPair[] {
  const seen = new Map<string, number>();
  for (const [i, { publicKey }] of pairs.entries()) {
    // Public keys look uniform, so two that share 256 bits are the same.
    const start = publicKey.subarray(0, 32).join();
    if (seen.has(start)) {
      for (const { secretKey } of pairs) secretKey.destroy();
      if (!areSeeded) throw new BikeError('CRYPTO_UNAVAILABLE', 'crypto.getRandomValues repeats');
      throw new BikeError(
        'INVALID_PARAMETER',
        `seeds[${seen.get(start)}] and seeds[${i}] give one key; their first 32 bytes must differ`,
      );
    }
    seen.set(start, i);
  }
  return pairs;
}

/**
 * Loads BIKE. The binary is compiled once, however often this is called.
 *
 * @throws {@link BikeError} `INVALID_PARAMETER` for an unknown option, or `WASM_UNAVAILABLE`.
 * @example
 * const kem = await loadBike({ level: 3 });
 * const { publicKey, secretKey } = kem.keygen();
 * const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
 * const sameSecret = kem.decapsulate(ciphertext, secretKey);
 */
export async function loadBike(options: LoadOptions = {}): Promise<Bike> {
  const raw = await loadRawKem('loadBike', options);
  return {
    level: raw.level,
    version: raw.version,
    backend: raw.wasm.backend,
    sizes: raw.sizes,

    keygen(options = {}) {
      checkOptions('keygen', options, ['seed', 'reusable']);
      const { seed } = options;
      const seeds = seed === undefined ? seed : [checkSeed('seed', seed)];
      return makeKeyPairs(raw, 1, checkReusable(options), seeds)[0] as KeyPair;
    },

    keygenBatch(count, options = {}) {
      checkInteger('count', count, 1, MAX_KEYS);
      checkOptions('keygenBatch', options, ['seeds', 'reusable']);
      const seeds = options.seeds === undefined ? undefined : checkSeeds(options.seeds, count);
      return checkDistinct(makeKeyPairs(raw, count, checkReusable(options), seeds), !!seeds);
    },

    encapsulate(publicKey, ...extra: unknown[]) {
      checkLoneArgument(extra);
      return withRandomBytes(BIKE_MESSAGE_BYTES, (m) => raw.encapsulate(publicKey, m));
    },

    encapsulateForTesting(publicKey, m) {
      return raw.encapsulate(publicKey, checkBytes('m', m, [BIKE_MESSAGE_BYTES]));
    },

    decapsulate(ciphertext, secretKey) {
      return spendSecretKey(raw, secretKey, (key) => raw.decapsulate(ciphertext, key));
    },

    importSecretKey(bytes, options = {}) {
      checkOptions('importSecretKey', options, ['reusable']);
      const reusable = checkReusable(options);
      return createSecretKey(raw, raw.importKey(bytes), reusable);
    },
  };
}
