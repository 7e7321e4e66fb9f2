/**
 * One parameter set of BIKE on plain bytes. It checks what users pass and turns the core's
 * verdicts into errors. Secret keys are bare working keys (native/bike.h), which callers guard.
 */

import {
  BIKE_BAD_PADDING,
  BIKE_BAD_SECRET_KEY,
  BIKE_EVEN_WEIGHT,
  BIKE_LAYOUT_LIBOQS,
  BIKE_LAYOUT_REFERENCE,
  BIKE_LAYOUT_V5_2,
  BIKE_OK,
  BIKE_SEED_BYTES,
  BIKE_SHARED_SECRET_BYTES,
  BIKE_V5_1,
  BIKE_V5_2,
  type BikeLayout,
  type BikeStatus,
  bikeCiphertextBytes,
  bikeDecapsulate,
  bikeEncapsulate,
  bikeExportKey,
  bikeImportKey,
  bikeKeygen,
  bikePublicKey,
  bikePublicKeyBytes,
  bikeStoredKeyBytes,
  type KemWasm,
  loadKemWasm,
} from '../generated/kem.ts';
import { type Bytes, checkBytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import type { WasmOptions } from '../runtime/loader.ts';
import { checkChoice, checkOptions } from '../runtime/options.ts';

/** NIST's security categories: as hard to break as AES-128, AES-192 and AES-256. */
export const LEVELS = [1, 3, 5] as const;
export type Level = (typeof LEVELS)[number];

/** The versions of the specification. Their sizes agree, but their shared secrets do not. */
export const VERSIONS = ['5.1', '5.2'] as const;
export type Version = (typeof VERSIONS)[number];

/** The ways to store a secret key of version 5.1. */
const LAYOUTS = ['liboqs', 'reference'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface LoadOptions extends WasmOptions {
  /** 1 by default. */
  level?: Level | undefined;
  /** `'5.1'`, which liboqs implements, by default. Both parties must choose the same. */
  version?: Version | undefined;
}

/** Lengths in bytes. That of a secret key is the length of what `export()` gives. */
export interface Sizes {
  readonly publicKey: number;
  readonly secretKey: number;
  readonly ciphertext: number;
  readonly sharedSecret: number;
}

export interface Encapsulation {
  /** Send this to the owner of the public key. */
  ciphertext: Bytes;
  /** Keep this. */
  sharedSecret: Bytes;
}

/** Each version imports all its layouts, and exports the first by default. */
const ABI = {
  '5.1': { version: BIKE_V5_1, layouts: [BIKE_LAYOUT_LIBOQS, BIKE_LAYOUT_REFERENCE] },
  '5.2': { version: BIKE_V5_2, layouts: [BIKE_LAYOUT_V5_2] },
} as const;

const storedKeyLengths = (wasm: KemWasm, level: Level, version: Version) =>
  ABI[version].layouts.map((layout) => bikeStoredKeyBytes(wasm, level, layout));

/** Names the kind of value that has this length, if any has. */
export function recognizeLength(wasm: KemWasm, length: number): string | undefined {
  for (const level of LEVELS) {
    if (length === bikePublicKeyBytes(wasm, level)) return `a level ${level} public key`;
    if (length === bikeCiphertextBytes(wasm, level)) return `a level ${level} ciphertext`;
    const version = VERSIONS.find((v) => storedKeyLengths(wasm, level, v).includes(length));
    if (version) return `a level ${level} secret key of version ${version}`;
  }
}

function checkStatus(status: BikeStatus, input: string): void {
  switch (status) {
    case BIKE_OK:
      return;
    case BIKE_BAD_PADDING:
      throw new BikeError('INVALID_ENCODING', `${input} must have zero padding bits, got some set`);
    case BIKE_EVEN_WEIGHT:
      throw new BikeError('INVALID_ENCODING', `${input} must have odd weight, got an even one`);
    case BIKE_BAD_SECRET_KEY:
      throw new BikeError(
        'INVALID_SECRET_KEY',
        `the parts of ${input} are out of range or disagree`,
      );
    default:
      throw new BikeError('INVALID_PARAMETER', `the core refused the parameters of ${input}`);
  }
}

export class RawKem {
  readonly wasm: KemWasm;
  readonly level: Level;
  readonly version: Version;
  /** Such as "BIKE-L1-5.1". */
  readonly name: string;
  readonly sizes: Sizes;
  /** The lengths that `importKey` takes. */
  readonly storedKeyLengths: readonly number[];
  readonly #abi: (typeof ABI)[Version];
  readonly #recognize = (length: number) => recognizeLength(this.wasm, length);

  constructor(wasm: KemWasm, level: Level, version: Version) {
    this.wasm = wasm;
    this.level = level;
    this.version = version;
    this.name = `BIKE-L${level}-${version}`;
    this.#abi = ABI[version];
    this.storedKeyLengths = storedKeyLengths(wasm, level, version);
    this.sizes = Object.freeze({
      publicKey: bikePublicKeyBytes(wasm, level),
      secretKey: bikeStoredKeyBytes(wasm, level, this.#abi.layouts[0]),
      ciphertext: bikeCiphertextBytes(wasm, level),
      sharedSecret: BIKE_SHARED_SECRET_BYTES,
    });
  }

  /** One pair for each of up to BIKE_MAX_BATCH seeds, which lie end to end. */
  keygen(seeds: Uint8Array): { publicKey: Bytes; key: Uint8Array }[] {
    const count = seeds.length / BIKE_SEED_BYTES;
    const made = bikeKeygen(this.wasm, this.level, this.#abi.version, count, seeds);
    checkStatus(made.result, 'keygen');
    const part = (all: Uint8Array, i: number) =>
      all.subarray((i * all.length) / count, ((i + 1) * all.length) / count);
    return Array.from({ length: count }, (_, i) => ({
      publicKey: part(made.publicKeys, i).slice(),
      key: part(made.keys, i),
    }));
  }

  encapsulate(publicKey: unknown, message: Uint8Array): Encapsulation {
    const bytes = checkBytes('publicKey', publicKey, [this.sizes.publicKey], this.#recognize);
    const made = bikeEncapsulate(this.wasm, this.level, this.#abi.version, bytes, message);
    checkStatus(made.result, 'publicKey');
    return { ciphertext: made.ciphertext, sharedSecret: made.sharedSecret };
  }

  decapsulate(ciphertext: unknown, key: Uint8Array): Bytes {
    const bytes = checkBytes('ciphertext', ciphertext, [this.sizes.ciphertext], this.#recognize);
    const made = bikeDecapsulate(this.wasm, this.level, this.#abi.version, bytes, key);
    checkStatus(made.result, 'ciphertext');
    return made.sharedSecret;
  }

  importKey(stored: unknown): Uint8Array {
    const bytes = checkBytes('a secret key', stored, this.storedKeyLengths, this.#recognize);
    const { layouts } = this.#abi;
    const layout = layouts[this.storedKeyLengths.indexOf(bytes.length)] ?? layouts[0];
    const { result, key } = bikeImportKey(this.wasm, this.level, layout, bytes);
    if (result !== BIKE_OK) key.fill(0);
    checkStatus(result, 'the secret key');
    return key;
  }

  publicKeyOf(key: Uint8Array): Bytes {
    const { result, publicKey } = bikePublicKey(this.wasm, this.level, key);
    checkStatus(result, 'the secret key');
    return publicKey;
  }

  /** The core's number for the layout of this name, or for the version's default. */
  checkLayout(name: Layout | undefined): BikeLayout {
    if (name === undefined) return this.#abi.layouts[0];
    checkChoice('layout', name, LAYOUTS);
    if (this.version === '5.1')
      return name === 'liboqs' ? BIKE_LAYOUT_LIBOQS : BIKE_LAYOUT_REFERENCE;
    throw new BikeError('INVALID_PARAMETER', 'layout is for version 5.1; 5.2 has only one');
  }

  exportKey(key: Uint8Array, layout?: Layout): Bytes {
    const { result, stored } = bikeExportKey(this.wasm, this.level, this.checkLayout(layout), key);
    checkStatus(result, 'export');
    return stored;
  }

  wipeKey(key: Uint8Array): void {
    key.fill(0);
  }
}

export const LOAD_OPTIONS = ['level', 'version', 'backend', 'module'];

/** Checks the options of the loader named `caller`, and loads what they ask for. */
export async function loadRawKem(caller: string, options: LoadOptions): Promise<RawKem> {
  checkOptions(caller, options, LOAD_OPTIONS);
  const { level = 1, version = '5.1' } = options;
  checkChoice('level', level, LEVELS);
  checkChoice('version', version, VERSIONS);
  return new RawKem(await loadKemWasm(options), level, version);
}
