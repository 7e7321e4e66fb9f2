/**
 * `bike-wasm/lab`: the algorithms of the BIKE papers, at any prime r and one step at a time.
 * It is for teaching and research, and makes no constant-time promise.
 */
import { type LabWasm, loadLabWasm } from '../generated/lab.ts';
import type { WasmOptions } from '../runtime/loader.ts';
import { checkOptions } from '../runtime/options.ts';
import { decodingCalls } from './decoding/calls.ts';
import { failureRateCalls } from './failure-rates/calls.ts';
import { generators } from './instances/generators.ts';
import { inversionCalls } from './inversion/calls.ts';
import { ringOperations } from './ring/ring.ts';
import { schemeCalls } from './schemes/calls.ts';

export { BikeError, type BikeErrorCode } from '../runtime/errors.ts';
export * from './decoding/index.ts';
export * from './failure-rates/index.ts';
export * from './instances/index.ts';
export * from './inversion/index.ts';
export * from './ring/index.ts';
export * from './schemes/index.ts';

function createLab(wasm: LabWasm) {
  return {
    backend: wasm.backend,
    ...ringOperations(wasm),
    ...generators(wasm),
    ...inversionCalls(wasm),
    ...decodingCalls(wasm),
    ...failureRateCalls(wasm),
    ...schemeCalls(wasm),
  };
}

export type Lab = ReturnType<typeof createLab>;

/** Loads the lab. It compiles once, however often it is called. */
export async function loadLab(options: WasmOptions = {}): Promise<Lab> {
  checkOptions('loadLab', options, ['backend', 'module']);
  return createLab(await loadLabWasm(options));
}
