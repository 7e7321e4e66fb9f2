/** What `bike-wasm/lab` exports for keys and errors. */
export type { WeakType } from './family.ts';
export type { ErrorOptions, KeyOptions } from './generators.ts';
