/** What `bike-wasm/lab` exports for failure rates. */
export { describeExperiment } from './describe.ts';
export { type MergeOptions, mergeFailureRates } from './merge.ts';
export { PAPER_LINES, type PaperLines } from './paper.ts';
export type { Shard, TrialRange } from './ranges.ts';
export type { Experiment, FailureRatePoint, FailureRates } from './results.ts';
export type { FailureRateOptions, FailureRateProgress } from './simulate.ts';
export { clopperPearson, type Extrapolation, extrapolate } from './statistics.ts';
