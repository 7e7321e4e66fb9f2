/** What `bike-wasm/lab` exports for decoding. */
export { DECODERS, type DecoderName, type DecoderOptions } from './catalogue.ts';
export type { PrangeOptions, PrangeStep } from './prange.ts';
export type { ScheduleStep, StepKind } from './schedule.ts';
export type { DecodingOptions, DecodingResult, DecodingStep, StepReport } from './stepper.ts';
export type { Threshold } from './thresholds.ts';
