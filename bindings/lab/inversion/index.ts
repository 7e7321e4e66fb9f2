/** What `bike-wasm/lab` exports for inversion. */
export { CHAIN_METHODS, type ChainLink, type ChainMethod, type InversionPlan } from './chains.ts';
export type { PrimeCost } from './costs.ts';
export type { InversionCounts, InversionResult } from './invert.ts';
export {
  INVERSION_METHODS,
  type InversionMethod,
  type InversionOptions,
} from './options.ts';
export type {
  DivstepsStep,
  InversionStep,
  JumpStep,
  LinkStep,
  ProductionStep,
} from './steps.ts';
