/** What `bike-wasm/lab` exports for keys and errors. */
export type { ErrorOptions, KeyOptions } from './generators.ts';
