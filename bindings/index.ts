/** `bike-wasm`: the BIKE key encapsulation mechanism. It imports no other package. */

export type { Bike, KeygenBatchOptions, KeygenOptions, KeyPair } from './kem/kem.ts';
export { loadBike } from './kem/kem.ts';
export type { Encapsulation, Layout, Level, LoadOptions, Sizes, Version } from './kem/raw-kem.ts';
export { LEVELS, VERSIONS } from './kem/raw-kem.ts';
export type { ExportOptions, KeyOptions, SecretKey } from './kem/secret-key.ts';
export type { Bytes, BytesLike } from './runtime/bytes.ts';
export { BikeError, type BikeErrorCode } from './runtime/errors.ts';
export type { WasmOptions } from './runtime/loader.ts';
export type { Backend } from './runtime/memory.ts';
