/** Checks a schedule, and writes it as the numbers that C runs (native/lab/decoding/schedule.h). */
import * as native from '../../generated/lab.ts';
import { checkChoice, checkInteger, checkNumber, checkOptions } from '../../runtime/options.ts';
import type { Code, Line, Threshold } from './thresholds.ts';

const KINDS = {
  flip: native.LAB_STEP_FLIP,
  mark: native.LAB_STEP_MARK,
  black: native.LAB_STEP_BLACK,
  gray: native.LAB_STEP_GRAY,
  backflip: native.LAB_STEP_BACKFLIP,
  pick: native.LAB_STEP_PICK,
  sweep: native.LAB_STEP_SWEEP,
  'paired-sweep': native.LAB_STEP_PAIRED_SWEEP,
  'revisit-marked': native.LAB_STEP_REVISIT_MARKED,
  'revisit-error': native.LAB_STEP_REVISIT_ERROR,
  random: native.LAB_STEP_RANDOM,
};
export type StepKind = keyof typeof KINDS;

/** One step of a decoder. docs/studying/decoding.md describes each kind. */
export interface ScheduleStep {
  kind: StepKind;
  threshold: Threshold;
  /** For `'mark'`: counters this far below the threshold are gray. 0 by default. */
  gap?: number;
  /** For `'revisit-marked'`: the syndrome weight at which it stops. 0 by default. */
  until?: number;
  /** For `'backflip'`: a flip lives for alpha + beta (counter - threshold) steps, from 1 to 5. */
  alpha?: number;
  beta?: number;
  /** Drops the estimate and goes back to the first syndrome, before the step. */
  restart?: boolean;
  /** A label that the step's report repeats. By default, its place in the schedule from 1. */
  iteration?: number;
}

export const MAX_STEPS = 10_000;
const MAX_SETTING = 65535;
/**
 * Level 1's, from the second round's specification. As fields of an object they would make V8
 * allocate while it optimizes in the background, and Node 20 can deadlock on that as it exits.
 * They can move into an object once Node 20 is no longer supported.
 */
const [DEFAULT_ALPHA, DEFAULT_BETA] = [1.1, 0.45];

const RULE_OPTIONS = {
  line: ['slope', 'intercept', 'round', 'minimum'],
  maximum: ['margin'],
  exact: ['minimum'],
  binomial: [],
  countdown: [],
  'bike-flip': ['iteration', 'margin', 'line'],
};
const STEP_OPTIONS = ['kind', 'threshold', 'gap', 'until', 'alpha', 'beta', 'restart', 'iteration'];

const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

function writeLine(row: Float64Array, { slope, intercept }: Line): void {
  row[native.LAB_ROW_SLOPE] = checkNumber('slope', slope, 0, 1);
  row[native.LAB_ROW_INTERCEPT] = checkNumber('intercept', intercept, 0, MAX_SETTING);
}

/** Writes a threshold's values, and returns its rule. */
function writeThreshold(row: Float64Array, threshold: Threshold, majority: number): native.LabRule {
  if (typeof threshold !== 'object' || threshold === null) {
    row[native.LAB_ROW_VALUE] = checkInteger('threshold', threshold, 1, MAX_SETTING);
    return native.LAB_RULE_FIXED;
  }
  const rule = checkChoice('rule', threshold.rule, keysOf(RULE_OPTIONS));
  checkOptions(`the rule '${rule}'`, threshold, ['rule', ...RULE_OPTIONS[rule]]);
  switch (threshold.rule) {
    case 'line': {
      const { minimum = 1, round = 'down' } = threshold;
      writeLine(row, threshold);
      row[native.LAB_ROW_VALUE] = checkInteger('minimum', minimum, 1, MAX_SETTING);
      checkChoice('round', round, ['down', 'up']);
      return round === 'up' ? native.LAB_RULE_LINE_UP : native.LAB_RULE_LINE_DOWN;
    }
    case 'maximum': {
      const { margin = 0 } = threshold;
      row[native.LAB_ROW_MARGIN] = checkInteger('margin', margin, 0, MAX_SETTING);
      return native.LAB_RULE_MAXIMUM;
    }
    case 'exact': {
      const { minimum = majority } = threshold;
      row[native.LAB_ROW_VALUE] = checkInteger('minimum', minimum, 0, MAX_SETTING);
      return native.LAB_RULE_EXACT;
    }
    case 'binomial':
      return native.LAB_RULE_BINOMIAL;
    case 'countdown':
      return native.LAB_RULE_COUNTDOWN;
    case 'bike-flip':
      row[native.LAB_ROW_VALUE] = checkInteger('iteration', threshold.iteration, 1, MAX_STEPS) - 1;
      row[native.LAB_ROW_MARGIN] = checkInteger('margin', threshold.margin, 0, MAX_SETTING);
      if (threshold.line === undefined) return native.LAB_RULE_BIKE_FLIP_BINOMIAL;
      if (threshold.line === 'exact') return native.LAB_RULE_BIKE_FLIP_EXACT;
      checkOptions('line', threshold.line, ['slope', 'intercept']);
      writeLine(row, threshold.line);
      return native.LAB_RULE_BIKE_FLIP;
  }
}

function writeStep(row: Float64Array, step: ScheduleStep, majority: number): void {
  checkOptions('a step', step, STEP_OPTIONS);
  const { gap = 0, until = 0, restart = false, iteration = 1 } = step;
  const { alpha = DEFAULT_ALPHA, beta = DEFAULT_BETA } = step;
  checkInteger('iteration', iteration, 1, MAX_STEPS);
  row[native.LAB_ROW_KIND] = KINDS[checkChoice('kind', step.kind, keysOf(KINDS))];
  row[native.LAB_ROW_RULE] = writeThreshold(row, step.threshold, majority);
  row[native.LAB_ROW_GAP] = checkInteger('gap', gap, 0, MAX_SETTING);
  row[native.LAB_ROW_UNTIL] = checkInteger('until', until, 0, MAX_SETTING);
  row[native.LAB_ROW_ALPHA] = checkNumber('alpha', alpha, 0, MAX_SETTING);
  row[native.LAB_ROW_BETA] = checkNumber('beta', beta, 0, MAX_SETTING);
  row[native.LAB_ROW_RESTART] = Number(checkChoice('restart', restart, [false, true]));
}

/** `stopWeight` is the u at which decoding ends early. Without it every step runs. */
export function encodeSchedule(
  wasm: native.LabWasm,
  { r, d, t }: Code,
  steps: readonly ScheduleStep[],
  stopWeight: number | undefined,
): Float64Array {
  checkInteger('the number of steps', steps.length, 1, MAX_STEPS);
  const start = (index: number) => native.LAB_SCHEDULE_FIELDS + index * native.LAB_ROW_FIELDS;
  const encoded = new Float64Array(start(steps.length));
  encoded[native.LAB_SCHEDULE_R] = r;
  encoded[native.LAB_SCHEDULE_D] = d;
  encoded[native.LAB_SCHEDULE_T] = t;
  encoded[native.LAB_SCHEDULE_STOP_WEIGHT] = stopWeight ?? -1;
  encoded[native.LAB_SCHEDULE_STEPS] = steps.length;
  const majority = native.labMajority(wasm, d);
  for (const [i, step] of steps.entries()) writeStep(encoded.subarray(start(i)), step, majority);
  return encoded;
}
