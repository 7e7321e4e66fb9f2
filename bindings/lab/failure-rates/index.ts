/** What `bike-wasm/lab` exports for failure rates. */
export { describeExperiment } from './describe.ts';
export { type Extrapolation, extrapolate } from './extrapolation.ts';
export type { Instance } from './instances.ts';
export { type MergeOptions, mergeFailureRates } from './merge.ts';
export { PAPER_LINES, type PaperLines } from './paper.ts';
export type { Shard, TrialRange } from './ranges.ts';
export type { FailingInstance } from './replay.ts';
export type { Experiment, FailureRatePoint, FailureRates } from './results.ts';
export type { FailureRateOptions, FailureRateProgress } from './simulate.ts';
export type { Climb, Round } from './splitting.ts';
export { clopperPearson } from './statistics.ts';
