import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { type LoadOptions, loadBike } from '../../bindings/index.ts';

/** The committed binary of a back end. */
export function readBinary(backend: string, name = 'kem') {
  const file = `${name}${backend === 'scalar' ? '-scalar' : ''}.wasm`;
  return readFileSync(new URL(`../../bindings/generated/${file}`, import.meta.url));
}

/** Instantiates these bytes through the package, and also reveals the exports that it hides. */
export async function loadExposed(bytes: Uint8Array) {
  const module = await WebAssembly.compile(bytes);
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  await loadBike({ module });
  const { exports } = await instantiate.mock.results[0].value;
  instantiate.mockRestore();
  return { exports, load: (options: LoadOptions) => loadBike({ ...options, module }) };
}
