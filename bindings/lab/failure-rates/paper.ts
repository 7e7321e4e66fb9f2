/** Figures from Drucker, Gueron and Kostic: QC-MDPC decoders with several shades of gray, Table 6. */
import type { Line } from '../decoding/thresholds.ts';

/** Each line gives log10 of the failure rate, for d = 71 and t = 134. */
export interface PaperLines {
  decoder: 'b' | 'bg' | 'bgb' | 'bgf';
  iterations: number;
  steps: number;
  bestLinearFit: Line;
  twoLargeR: Line;
}

const ROWS = [
  ['b', 4, 8, -8.69e-3, 82.4, -8.05e-3, 75.8],
  ['b', 5, 10, -1.02e-2, 96.3, -9.56e-3, 89.9],
  ['b', 6, 12, -1.08e-2, 101, -9.52e-3, 88.8],
  ['bg', 3, 9, -1.27e-2, 124, -1.33e-2, 129],
  ['bg', 4, 12, -1.45e-2, 140, -1.63e-2, 158],
  ['bg', 5, 15, -1.61e-2, 156, -1.7e-2, 165],
  ['bgb', 4, 9, -1.38e-2, 134, -1.4e-2, 136],
  ['bgb', 5, 11, -1.52e-2, 147, -1.41e-2, 136],
  ['bgb', 6, 13, -1.48e-2, 143, -1.54e-2, 149],
  ['bgf', 5, 7, -1.4e-2, 137, -1.44e-2, 141],
  ['bgf', 6, 8, -1.53e-2, 149, -1.61e-2, 157],
  ['bgf', 7, 9, -1.61e-2, 157, -1.68e-2, 164],
] as const;

/** As printed, to three digits: the rounding alone can move a line by a factor of ten. */
export const PAPER_LINES: readonly PaperLines[] = /* @__PURE__ */ ROWS.map(
  ([decoder, iterations, steps, slope, intercept, twoSlope, twoIntercept]) => ({
    decoder,
    iterations,
    steps,
    bestLinearFit: { slope, intercept },
    twoLargeR: { slope: twoSlope, intercept: twoIntercept },
  }),
);
