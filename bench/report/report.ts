/** The report of a run, as `--out` stores it and `--compare` reads it. */
import type { Level } from 'bike-wasm';
import type { LabTimes } from '../node/lab.ts';
import type { MemoryUse } from '../node/memory.ts';
import {
  type EngineReport,
  GROUPS,
  REPORT_FORMAT,
  type Result,
  type Statistic,
} from '../suite/results.ts';
import type { SuiteOptions } from '../suite/suite.ts';

/** The turns of each contestant in a run that is not `--quick`. */
export const FULL_PASSES = 15;

/** What each engine is to run. It is plain data, so it can be sent to a browser. */
export interface Plan extends Omit<SuiteOptions, 'natives' | 'revision' | 'onProgress'> {
  /** The commit to race. */
  against?: string;
  coldLevels: readonly Level[];
  coldRuns: number;
}

export interface Engine extends EngineReport {
  version: string;
  ratiosToNative?: ({ level: Level; operation: string } & Partial<Record<Statistic, number>>)[];
}

export interface Report {
  format: number;
  /** The statistic that the run's tables showed. */
  statistic?: Statistic;
  date: string;
  machine: string;
  /** The names of native liboqs, as it is held to AVX2 and at its widest. */
  peer?: string;
  widestPeer?: string;
  plan: Plan;
  missing: { name: string; reason: string }[];
  engines: Engine[];
  memory?: MemoryUse[];
  lab?: LabTimes;
}

/** Checks what a comparison reads of a stored report. */
export function checkReport(parsed: unknown): Report {
  const report = parsed as Report | undefined;
  if (report?.format !== REPORT_FORMAT) {
    const format = JSON.stringify(report?.format);
    throw new Error(`it is not a report of format ${REPORT_FORMAT} (format is ${format})`);
  }
  const isResult = (result?: Result) =>
    GROUPS.some((group) => group === result?.group) &&
    [result?.best, result?.median, result?.spread].every(Number.isFinite);
  const isEngine = (engine?: Engine) =>
    typeof engine?.name === 'string' && engine.results?.every?.(isResult);
  if (!report.engines?.every?.(isEngine)) {
    throw new Error(
      'each engine must have a name, and each result a known group and numeric times',
    );
  }
  return report;
}
