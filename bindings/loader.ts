/** Picks, compiles and instantiates a binary, once. Importing this file does none of that. */
import { BikeError } from './errors.ts';
import { checkChoice, typeName } from './options.ts';
import { type AbiExports, type Backend, Wasm } from './runtime.ts';

/** How to get the WebAssembly. Every loader takes these. */
export interface WasmOptions {
  /** Forces a build. The default is the fastest that the engine validates. */
  backend?: Backend | undefined;
  /** A compiled `WebAssembly.Module` of this package, for hosts that cannot compile bytes. */
  module?: object | undefined;
}

/**
 * Base64, so that bundlers have no asset to lose. In the build for workerd, which compiles no bytes,
 * it is the module that the host made of the imported file.
 */
type Code = string | object;

/** The builds of one interface, as the binding generator describes them. */
export interface Binary {
  name: string;
  /** The custom section that marks a module of this very interface. It holds the back end. */
  section: string;
  simd128: Code;
  scalar(): Promise<{ default: Code }>;
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Caches a result, and forgets a failure so that a later call may succeed. */
function once<K, V>(
  cache: Pick<Map<K, Promise<V>>, 'get' | 'delete'> & { set(key: K, value: Promise<V>): unknown },
  key: K,
  start: () => Promise<V>,
): Promise<V> {
  let result = cache.get(key);
  if (!result) {
    result = start();
    cache.set(key, result);
    result.catch(() => cache.delete(key));
  }
  return result;
}

function backendOf({ name, section }: Binary, module: object): Backend {
  const wanted = `module must be a WebAssembly.Module of bike-wasm/${name}.wasm`;
  if (typeName(module) !== 'WebAssembly.Module') {
    throw new BikeError('INVALID_TYPE', `${wanted}, got ${typeName(module)}`);
  }
  const [mark] = WebAssembly.Module.customSections(module, section);
  if (!mark) {
    throw new BikeError('INVALID_PARAMETER', `${wanted}, got another binary or another release's`);
  }
  return String.fromCharCode(...new Uint8Array(mark)) as Backend;
}

/** Makes the function that loads `binary`. All who ask for one build share one instance. */
export function createLoader<Exports extends AbiExports>(
  binary: Binary,
): (options?: WasmOptions) => Promise<Wasm<Exports>> {
  const modules = new Map<Backend, Promise<object>>();
  const instances = new WeakMap<object, Promise<Wasm<Exports>>>();
  let simdBytes: Uint8Array<ArrayBuffer> | undefined;
  let fastest: Backend | undefined;

  async function compile(wanted: Backend | undefined): Promise<object> {
    if (typeof binary.simd128 !== 'string') {
      return wanted === 'scalar' ? ((await binary.scalar()).default as object) : binary.simd128;
    }
    simdBytes ??= decodeBase64(binary.simd128);
    const bytes = simdBytes;
    fastest ??= WebAssembly.validate(bytes) ? 'simd128' : 'scalar';
    const backend = wanted ?? fastest;
    return once(modules, backend, async () =>
      WebAssembly.compile(
        backend === 'simd128' ? bytes : decodeBase64((await binary.scalar()).default as string),
      ),
    );
  }

  function instantiate(module: object, wanted: Backend | undefined): Promise<Wasm<Exports>> {
    const backend = backendOf(binary, module);
    if (wanted && wanted !== backend) {
      throw new BikeError('INVALID_PARAMETER', `backend is '${wanted}', but module is ${backend}`);
    }
    return once(instances, module, async () => {
      const { exports } = await WebAssembly.instantiate(module);
      return new Wasm(exports as unknown as Exports, backend, module);
    });
  }

  return async ({ backend, module } = {}) => {
    if (backend !== undefined) checkChoice('backend', backend, ['simd128', 'scalar']);
    try {
      return await instantiate(module === undefined ? await compile(backend) : module, backend);
    } catch (cause) {
      if (cause instanceof BikeError) throw cause;
      throw new BikeError(
        'WASM_UNAVAILABLE',
        `WebAssembly is missing or blocked (${cause}). Allow 'wasm-unsafe-eval' in the content ` +
          `security policy, or pass a compiled bike-wasm/${binary.name}.wasm as the module option`,
        { cause },
      );
    }
  };
}
