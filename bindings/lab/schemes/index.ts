/** What `bike-wasm/lab` exports for the earlier schemes. */
export type { Scheme, SchemeOptions } from './scheme.ts';
export { SCHEMES, type SchemeFamily, type SchemeName } from './sets.ts';
