/** Picks, compiles and instantiates a binary, once. Importing this file does none of that. */
import { BikeError } from './errors.ts';
import { type AbiExports, type Backend, Wasm } from './memory.ts';
import { checkChoice, typeName } from './options.ts';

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

/**
 * The loop runs cold, and takes a millisecond where the engine's own decoders take a tenth of that.
 * All but the first can go once every engine has `Uint8Array.fromBase64`, which Node 24 lacks.
 */
function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const { fromBase64 } = Uint8Array as { fromBase64?: typeof decodeBase64 };
  const { Buffer } = globalThis as {
    Buffer?: { from(text: string, encoding: 'base64'): Uint8Array<ArrayBuffer> };
  };
  const decoded = fromBase64?.(base64) ?? Buffer?.from(base64, 'base64');
  if (decoded) return decoded;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Engines compile a function when it is first called, so the synchronous calls return sooner than
 * the asynchronous ones get back to the event loop. Chrome before 115 refuses them on a page's main
 * thread, with a RangeError; `later` can go when that no longer matters.
 */
async function nowOrLater<T>(now: () => T, later: () => Promise<T>): Promise<T> {
  try {
    return now();
  } catch (error) {
    if (error instanceof RangeError) return later();
    throw error;
  }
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
  const modules = new Map<Backend | 'fastest', Promise<object>>();
  const instances = new WeakMap<object, Promise<Wasm<Exports>>>();

  function compile(backend: Backend): Promise<object> {
    return once(modules, backend, async () => {
      const code = backend === 'simd128' ? binary.simd128 : (await binary.scalar()).default;
      if (typeof code !== 'string') return code;
      const bytes = decodeBase64(code);
      return nowOrLater(
        () => new WebAssembly.Module(bytes),
        () => WebAssembly.compile(bytes),
      );
    });
  }

  /** An engine without SIMD finds that binary invalid. Asking it first would slow all the others. */
  const compileFastest = () =>
    once(modules, 'fastest', () =>
      compile('simd128').catch((error) => {
        if (error?.name !== 'CompileError') throw error;
        return compile('scalar');
      }),
    );

  function instantiate(module: object, wanted: Backend | undefined): Promise<Wasm<Exports>> {
    const backend = backendOf(binary, module);
    if (wanted && wanted !== backend) {
      throw new BikeError('INVALID_PARAMETER', `backend is '${wanted}', but module is ${backend}`);
    }
    return once(instances, module, async () => {
      const { exports } = await nowOrLater(
        () => new WebAssembly.Instance(module),
        () => WebAssembly.instantiate(module),
      );
      return new Wasm(exports as unknown as Exports, backend, module);
    });
  }

  return async ({ backend, module } = {}) => {
    if (backend !== undefined) checkChoice('backend', backend, ['simd128', 'scalar']);
    try {
      if (module !== undefined) return await instantiate(module, backend);
      return await instantiate(await (backend ? compile(backend) : compileFastest()), backend);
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
