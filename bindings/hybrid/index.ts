/** `bike-wasm/hybrid`: BIKE joined with other schemes. The secret is safe while any of them is. */

import {
  type Encapsulation,
  type Level,
  LOAD_OPTIONS,
  type LoadOptions,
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
import { checkChoice, checkLoneArgument, checkOptions } from '../runtime/options.ts';
import { inTurn } from '../runtime/turns.ts';
import { loadScheme } from './load.ts';
import { SUITES, type Suite } from './suites.ts';

export type { Encapsulation, Layout, Level, LoadOptions, Sizes, Version } from '../kem/raw-kem.ts';
export type { ExportOptions, KeyOptions, SecretKey } from '../kem/secret-key.ts';
export type { Bytes, BytesLike } from '../runtime/bytes.ts';
export { BikeError, type BikeErrorCode } from '../runtime/errors.ts';
export type { WasmOptions } from '../runtime/loader.ts';
export type { Backend } from '../runtime/memory.ts';
export { SUITES, type Suite } from './suites.ts';

export interface HybridOptions extends LoadOptions {
  /**
   * `'x25519'` by default. Both parties must choose the same: `'x25519'` and OpenSSL's
   * `'x25519_bikel1'` accept each other's bytes, and give different secrets with no error.
   */
  suite?: Suite | undefined;
}

/** As a `SecretKey`, but `export` returns a promise. */
export type HybridSecretKey = SecretKey<Promise<Bytes>>;

export interface HybridKeyPair {
  publicKey: Bytes;
  secretKey: HybridSecretKey;
}

/** One suite at one level and version. Every method rejects only with {@link BikeError}. */
export interface Hybrid {
  readonly suite: Suite;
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

/**
 * Loads the hybrid. It shares its binary with `loadBike`.
 *
 * @throws {@link BikeError} As `loadBike`, or `CRYPTO_UNAVAILABLE` if Web Crypto lacks the curve.
 * @example
 * const kem = await loadHybrid();
 * const { publicKey, secretKey } = await kem.keygen();
 * const { ciphertext, sharedSecret } = await kem.encapsulate(publicKey);
 * const sameSecret = await kem.decapsulate(ciphertext, secretKey);
 */
export async function loadHybrid(options: HybridOptions = {}): Promise<Hybrid> {
  checkOptions('loadHybrid', options, ['suite', ...LOAD_OPTIONS]);
  const { suite = 'x25519', level, version, backend, module } = options;
  checkChoice('suite', suite, SUITES);
  const [bike, scheme] = await loadScheme(suite, { level, version, backend, module });
  return {
    suite,
    level: bike.level,
    version: bike.version,
    backend: bike.wasm.backend,
    sizes: scheme.sizes,

    async keygen(options = {}) {
      checkOptions('keygen', options, ['reusable']);
      const reusable = checkReusable(options);
      const secretKey = createSecretKey(scheme, await scheme.keygen(), reusable);
      return { publicKey: secretKey.publicKey, secretKey };
    },

    async encapsulate(publicKey, ...extra: unknown[]) {
      checkLoneArgument(extra);
      return scheme.encapsulate(scheme.read('publicKey', publicKey));
    },

    async decapsulate(ciphertext, secretKey) {
      peekSecretKey(scheme, secretKey);
      const copy = scheme.read('ciphertext', ciphertext);
      return inTurn(secretKey, () => scheme.decapsulate(copy, secretKey));
    },

    async importSecretKey(bytes, options = {}) {
      checkOptions('importSecretKey', options, ['reusable']);
      const reusable = checkReusable(options);
      return createSecretKey(
        scheme,
        await scheme.importKey(scheme.read('secretKey', bytes)),
        reusable,
      );
    },
  };
}
