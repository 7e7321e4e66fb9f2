import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { type LoadOptions, loadBike } from '../../bindings/index.ts';

/** The committed binary of a back end. */
export function readBinary(backend: string, name = 'kem') {
  const file = `${name}${backend === 'scalar' ? '-scalar' : ''}.wasm`;
  return readFileSync(new URL(`../../bindings/generated/${file}`, import.meta.url));
}

/** A spy on `WebAssembly.Module` or `WebAssembly.Instance` that still makes real ones. */
export function spyOnConstructor(name: 'Module' | 'Instance') {
  const Real = WebAssembly[name];
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`
  return vi.spyOn(WebAssembly, name).mockImplementation(function (source) {
    return new Real(source);
  });
}

/** Instantiates these bytes through the package, and also reveals the exports that it hides. */
export async function loadExposed(bytes: Uint8Array) {
  const module = await WebAssembly.compile(bytes);
  const instantiate = spyOnConstructor('Instance');
  await loadBike({ module });
  const { exports } = instantiate.mock.results[0].value;
  instantiate.mockRestore();
  return { exports, load: (options: LoadOptions) => loadBike({ ...options, module }) };
}
