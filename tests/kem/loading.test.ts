// Choosing, compiling and failing to compile the binary.
import { afterEach, expect, test, vi } from 'vitest';
import loadWabt from 'wabt';
import { readBinary, spyOnConstructor } from '../support/binaries.ts';
import { bikeError } from '../support/errors.ts';
import { BACKENDS } from '../support/sets.ts';

/** The entry point with nothing loaded yet. */
async function freshLoader() {
  vi.resetModules();
  return (await import('../../bindings/index.ts')).loadBike;
}

function expectWorking(kem) {
  const { publicKey, secretKey } = kem.keygen();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  expect(kem.decapsulate(ciphertext, secretKey)).toEqual(sharedSecret);
}

function refuse(name, error) {
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  spyOnConstructor(name).mockImplementation(function () {
    throw error;
  });
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test('the default is level 1 of version 5.1 on SIMD', async () => {
  const loadBike = await freshLoader();
  expect(await loadBike()).toMatchObject({ level: 1, version: '5.1', backend: 'simd128' });
});

test.each([
  [1, '5.1', 1541, 5223, 1573],
  [3, '5.1', 3083, 10105, 3115],
  [5, '5.1', 5122, 16494, 5154],
  [1, '5.2', 1541, 3146, 1573],
  [3, '5.2', 3083, 6230, 3115],
  [5, '5.2', 5122, 10308, 5154],
])(
  'level %i of %s has the specified sizes',
  async (level, version, publicKey, secretKey, ciphertext) => {
    const loadBike = await freshLoader();
    const { sizes } = await loadBike({ level, version });
    expect(sizes).toEqual({ publicKey, secretKey, ciphertext, sharedSecret: 32 });
  },
);

test.each([
  [{ level: 2 }, 'level must be one of 1, 3, 5, got 2'],
  [{ level: '1' }, "got '1'"],
  [{ level: null }, 'got null'],
  [{ version: 5.2 }, "version must be one of '5.1', '5.2', got 5.2"],
  [{ backend: 'avx2' }, "got 'avx2'"],
  [{ levle: 3 }, "got 'levle'"],
])('%o is refused', async (options, message) => {
  const loadBike = await freshLoader();
  await expect(loadBike(options)).rejects.toThrow(bikeError('INVALID_PARAMETER', message));
});

test('overlapping and later loads compile and instantiate once', async () => {
  const loadBike = await freshLoader();
  const spies = [spyOnConstructor('Module'), spyOnConstructor('Instance')];
  await Promise.all([loadBike(), loadBike({ level: 3 }), loadBike({ backend: 'simd128' })]);
  await loadBike({ version: '5.2' });
  for (const spy of spies) expect(spy).toHaveBeenCalledOnce();
});

test('an engine without SIMD gets the scalar binary', async () => {
  const loadBike = await freshLoader();
  const wabt = await loadWabt();
  const { Module } = WebAssembly;
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  spyOnConstructor('Module').mockImplementation(function (bytes) {
    try {
      wabt.readWasm(bytes, { check: true, simd: false, bulk_memory: true });
    } catch ({ message }) {
      throw new WebAssembly.CompileError(message);
    }
    return new Module(bytes);
  });
  const kem = await loadBike();
  expect(kem.backend).toBe('scalar');
  expectWorking(kem);
});

test('without WebAssembly, importing works, loading rejects, and a retry succeeds', async () => {
  vi.stubGlobal('WebAssembly', undefined);
  const loadBike = await freshLoader();
  await expect(loadBike()).rejects.toThrow(bikeError('WASM_UNAVAILABLE'));
  vi.unstubAllGlobals();
  expectWorking(await loadBike());
});

test.each(['Module', 'Instance'])(
  'a blocked %s names the remedies, and is retried',
  async (step) => {
    const loadBike = await freshLoader();
    const cause = new WebAssembly.CompileError('refused by policy');
    refuse(step, cause);
    const error = await loadBike().catch((error) => error);
    expect(error).toEqual(bikeError('WASM_UNAVAILABLE', /'wasm-unsafe-eval'.*module option/));
    expect(error.cause).toBe(cause);
    vi.restoreAllMocks();
    expectWorking(await loadBike());
  },
);

test('a browser that refuses to compile synchronously loads all the same', async () => {
  const loadBike = await freshLoader();
  for (const step of ['Module', 'Instance']) refuse(step, new RangeError('larger than 4KB'));
  expectWorking(await loadBike());
});

test('an engine with no base64 decoder for bytes loads all the same', async () => {
  const loadBike = await freshLoader();
  vi.stubGlobal('Buffer', undefined);
  const loading = loadBike();
  vi.unstubAllGlobals();
  expectWorking(await loading);
});

test.each(BACKENDS)('a ready %s module is used without compiling', async (backend) => {
  const loadBike = await freshLoader();
  const module = new WebAssembly.Module(readBinary(backend));
  const compile = spyOnConstructor('Module');
  const kem = await loadBike({ module });
  expect(kem.backend).toBe(backend);
  expectWorking(kem);
  expect(compile).not.toHaveBeenCalled();
});

test('a module must be the right one', async () => {
  const loadBike = await freshLoader();
  const bytes = readBinary('simd128');
  const [ours, empty] = [bytes, bytes.subarray(0, 8)].map((code) => new WebAssembly.Module(code));
  await expect(loadBike({ module: bytes })).rejects.toThrow(
    bikeError('INVALID_TYPE', 'Uint8Array'),
  );
  await expect(loadBike({ module: empty })).rejects.toThrow(
    bikeError('INVALID_PARAMETER', 'another'),
  );
  await expect(loadBike({ module: ours, backend: 'scalar' })).rejects.toThrow(
    bikeError('INVALID_PARAMETER', 'module is simd128'),
  );
});
