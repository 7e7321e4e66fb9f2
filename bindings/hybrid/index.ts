/** `bike-wasm/hybrid`: X25519 with BIKE. The secret is safe while either of the two is. */

import {
  type Encapsulation,
  type Level,
  type LoadOptions,
  loadRawKem,
  type Sizes,
  type Version,
} from '../kem/raw-kem.ts';
import {
  checkReusable,
  createSecretKey,
  type KeyOptions,
  peekSecretKey,
  type SecretKey,
} from '../kem/secret-key.ts';
import type { Bytes, BytesLike } from '../runtime/bytes.ts';
import type { Backend } from '../runtime/memory.ts';
import { checkLoneArgument, checkOptions } from '../runtime/options.ts';
import { HybridScheme } from './scheme.ts';
import { importBasePoint } from './x25519.ts';

export { BikeError, type BikeErrorCode } from '../runtime/errors.ts';

/** As a `SecretKey`, but `export` returns a promise. */
export type HybridSecretKey = SecretKey<Promise<Bytes>>;

export interface HybridKeyPair {
  publicKey: Bytes;
  secretKey: HybridSecretKey;
}

/** X25519 with BIKE at one level and version. Every method rejects only with {@link BikeError}. */
export interface Hybrid {
  readonly level: Level;
  readonly version: Version;
  readonly backend: Backend;
  readonly sizes: Sizes;

  /** Makes a key pair, for one exchange. */
  keygen(options?: KeyOptions): Promise<HybridKeyPair>;

  /** Makes a fresh shared secret, and the ciphertext that carries it to the key's owner. */
  encapsulate(publicKey: BytesLike): Promise<Encapsulation>;

  /**
   * Recovers the shared secret, and wipes the key unless it is reusable. Of overlapping calls on a
   * one-time key, the first to be made that does not fail gets it.
   */
  decapsulate(ciphertext: BytesLike, secretKey: HybridSecretKey): Promise<Bytes>;

  /** Checks and wraps the bytes of a secret key. Wiping `bytes` is up to the caller. */
  importSecretKey(bytes: BytesLike, options?: KeyOptions): Promise<HybridSecretKey>;
}

const turns = new WeakMap<object, Promise<void>>();

/** Runs a key's calls in the order in which they were made, which Web Crypto does not promise. */
function inTurn<T>(key: object, call: () => Promise<T>): Promise<T> {
  const result = (turns.get(key) ?? Promise.resolve()).then(call);
  const forget = () => {};
  turns.set(key, result.then(forget, forget));
  return result;
}

/**
 * Loads the hybrid. It shares its binary with `loadBike`.
 *
 * @throws {@link BikeError} As `loadBike`, or `CRYPTO_UNAVAILABLE` if Web Crypto has no X25519.
 * @example
 * const kem = await loadHybrid();
 * const { publicKey, secretKey } = await kem.keygen();
 * const { ciphertext, sharedSecret } = await kem.encapsulate(publicKey);
 * const sameSecret = await kem.decapsulate(ciphertext, secretKey);
 */
export async function loadHybrid(options: LoadOptions = {}): Promise<Hybrid> {
  const bike = await loadRawKem('loadHybrid', options);
  await importBasePoint(); // Fails now, rather than in the middle of a handshake.
  const scheme = new HybridScheme(bike);
  return {
    level: bike.level,
    version: bike.version,
    backend: bike.wasm.backend,
    sizes: scheme.sizes,

    async keygen(options = {}) {
      checkOptions('keygen', options, ['reusable']);
      const reusable = checkReusable(options);
      const { publicKey, material } = await scheme.keygen();
      return { publicKey, secretKey: createSecretKey(scheme, material, reusable) };
    },

    async encapsulate(publicKey, ...extra: unknown[]) {
      checkLoneArgument(extra);
      return scheme.encapsulate(publicKey);
    },

    async decapsulate(ciphertext, secretKey) {
      peekSecretKey(scheme, secretKey);
      const copy = scheme.readCiphertext(ciphertext);
      return inTurn(secretKey, () => scheme.decapsulate(copy, secretKey));
    },

    async importSecretKey(bytes, options = {}) {
      checkOptions('importSecretKey', options, ['reusable']);
      const reusable = checkReusable(options);
      return createSecretKey(scheme, await scheme.importKey(bytes), reusable);
    },
  };
}
