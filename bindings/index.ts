/** `bike-wasm`: the BIKE key encapsulation mechanism. It imports no other package. */
export type { Bytes, BytesLike } from './bytes.ts';
export { BikeError, type BikeErrorCode } from './errors.ts';
export type { Bike, KeygenBatchOptions, KeygenOptions, KeyPair } from './kem.ts';
export { loadBike } from './kem.ts';
export type { WasmOptions } from './loader.ts';
export type { Encapsulation, Level, LoadOptions, Sizes, Version } from './raw-kem.ts';
export { LEVELS, VERSIONS } from './raw-kem.ts';
export type { Backend } from './runtime.ts';
export type { KeyOptions, SecretKey } from './secret-key.ts';
