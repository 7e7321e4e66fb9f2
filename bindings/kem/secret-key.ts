/// <reference lib="esnext.disposable" preserve="true" />
/** Opaque secret keys that work once, for every scheme of the package. */
import type { Bytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import { checkChoice, checkOptions, typeName } from '../runtime/options.ts';
import type { Layout } from './raw-kem.ts';

/** A secret key. Logging it or `JSON.stringify` shows no key material, and cloning it throws. */
export interface SecretKey<Exported = Bytes> {
  /** Whether the key outlives `decapsulate` and `export`. */
  readonly reusable: boolean;
  /**
   * The key's public key, as fresh bytes. Reading it does not use the key up.
   *
   * @throws {@link BikeError} `KEY_USED`
   */
  readonly publicKey: Bytes;
  /**
   * The key's bytes, for `importSecretKey`. This uses a one-time key up, so that only one copy is
   * live.
   *
   * @throws {@link BikeError} `KEY_USED`
   */
  export(options?: ExportOptions): Exported;
  /** Wipes the key. Calling it again does nothing. */
  destroy(): void;
  /** The same as `destroy`, in engines that have `Symbol.dispose`. */
  [Symbol.dispose](): void;
}

export interface ExportOptions {
  /**
   * For version 5.1: `'liboqs'`, the default, or `'reference'`, which is h0, h1 and sigma, as the
   * reference code and Bouncy Castle store them.
   */
  layout?: Layout | undefined;
}

export interface KeyOptions {
  /**
   * Lets the key decapsulate more than once. BIKE is specified for one-time keys: decoding
   * failures on a reused key reveal it.
   */
  reusable?: boolean | undefined;
}

/** What kind of key this is. Keys pass between schemes of the same name, and no others. */
export interface KeyScheme<Material, Exported = unknown> {
  readonly name: string;
  /** Turns key material into what `export` returns. It must copy what it needs before it returns. */
  exportKey(material: Material, layout?: Layout): Exported;
  publicKeyOf(material: Material): Bytes;
  /** Whether `export` returns a promise, and so rejects instead of throwing. */
  readonly asynchronous?: boolean;
  /** May be called more than once. */
  wipeKey(material: Material): void;
}

type Fate = 'has already decapsulated' | 'was exported' | 'was destroyed';

interface KeyState<Material = unknown> {
  readonly scheme: KeyScheme<Material>;
  readonly material: Material;
  readonly reusable: boolean;
  fate?: Fate;
}

// Not private fields, which browser consoles display.
const states = new WeakMap<object, KeyState>();

function stateOf(key: unknown): KeyState {
  const state = states.get(key as object);
  if (state) return state;
  const type = typeName(key);
  throw new BikeError(
    'INVALID_TYPE',
    type === 'SecretKey'
      ? 'secretKey is from another copy of bike-wasm, or is a proxy; install one copy, or move ' +
          'the key with export() and importSecretKey(bytes)'
      : `secretKey must be a SecretKey from keygen or importSecretKey(bytes), got ${type}`,
  );
}

function liveMaterial<Material>({ material, fate }: KeyState<Material>): Material {
  if (!fate) return material;
  throw new BikeError('KEY_USED', `this secret key ${fate}; generate a key for each exchange`);
}

function wipe(state: KeyState, fate: Fate): void {
  state.scheme.wipeKey(state.material);
  state.fate ??= fate;
}

/** If `use` throws, the key stays usable. */
function spend<Material, T>(state: KeyState<Material>, fate: Fate, use: (key: Material) => T): T {
  const result = use(liveMaterial(state));
  if (!state.reusable) wipe(state, fate);
  return result;
}

class OpaqueKey {
  // structuredClone, postMessage and IndexedDB would store an empty object, and so lose the key.
  // They refuse a symbol, and V8's error quotes its description.
  readonly uncloneable = Symbol('a SecretKey moves only as the bytes of its export()');

  get publicKey(): Bytes {
    const state = stateOf(this);
    return state.scheme.publicKeyOf(liveMaterial(state));
  }

  get reusable(): boolean {
    return stateOf(this).reusable;
  }

  // Also keeps reactive frameworks from wrapping the key in a proxy, which would hide its state.
  get [Symbol.toStringTag](): string {
    return 'SecretKey';
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `SecretKey { reusable: ${this.reusable} }`;
  }

  export(options: ExportOptions = {}): unknown {
    const state = stateOf(this);
    const move = () => {
      checkOptions('export', options, ['layout']);
      return spend(state, 'was exported', (key) => state.scheme.exportKey(key, options.layout));
    };
    return state.scheme.asynchronous ? new Promise((resolve) => resolve(move())) : move();
  }

  destroy(): void {
    wipe(stateOf(this), 'was destroyed');
  }

  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.destroy();
  }
}

export const checkReusable = ({ reusable = false }: KeyOptions): boolean =>
  checkChoice('reusable', reusable, [true, false]);

/** Wraps `material`, which the key now owns and will wipe. */
export function createSecretKey<Material, Exported>(
  scheme: KeyScheme<Material, Exported>,
  material: Material,
  reusable: boolean,
): SecretKey<Exported> {
  const key = new OpaqueKey();
  states.set(key, { scheme, material, reusable });
  return key as unknown as SecretKey<Exported>;
}

function stateFor<Material>(scheme: KeyScheme<Material>, key: unknown): KeyState<Material> {
  const state = stateOf(key);
  if (state.scheme.name === scheme.name) return state as KeyState<Material>;
  throw new BikeError(
    'KEY_MISMATCH',
    `secretKey must be a key of ${scheme.name}, got one of ${state.scheme.name}`,
  );
}

/** The material of a live key, which is not used up. It is wiped in place when the key is. */
export const peekSecretKey = <Material>(scheme: KeyScheme<Material>, key: unknown): Material =>
  liveMaterial(stateFor(scheme, key));

/** Runs the synchronous `decapsulate` on a live key's material, then wipes a one-time key. */
export const spendSecretKey = <Material, T>(
  scheme: KeyScheme<Material>,
  key: unknown,
  decapsulate: (material: Material) => T,
): T => spend(stateFor(scheme, key), 'has already decapsulated', decapsulate);
