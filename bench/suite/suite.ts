/** The performance suite, for any engine: known answers first, then every contestant in turn. */

import { type Level, loadBike } from 'bike-wasm';
import { measureClockStep } from '../clock.ts';
import type { ExchangeTimes } from '../timing.ts';
import { inversions, ours, type Sampler, variants, withExchange } from './contestants.ts';
import { checkKnownAnswers } from './known-answers.ts';
import {
  type EngineReport,
  type Group,
  NATIVE,
  type Result,
  type Sample,
  type Subject,
  summarizeSamples,
} from './results.ts';

export interface SuiteOptions {
  levels: readonly Level[];
  groups: readonly Group[];
  /** How often each contestant gets a turn. Taking turns spreads a machine's moods over all. */
  passes: number;
  /** Leaves all but the `bike` group out of every level after the first. */
  quick?: boolean;
  /** Times native liboqs, which then takes its turns with the others. */
  timeNative?: ((level: Level, calls: number) => Promise<ExchangeTimes>) | undefined;
  onProgress?: (share: number, doing: string) => void;
}

const TURN_MS = 20;
/** Long enough for an engine to swap in its optimizing compiler's code. */
const WARM_UP_MS = { bike: 400, variants: 100, rivals: 100, inversions: 20, cold: 0 };
/** A batch spans at least this many steps of the clock, and this many microseconds. */
const BATCH = { clockSteps: 25, microseconds: 200 };

interface Entry extends Subject {
  sample: Sampler;
  calls: number;
  samples: Sample[];
}

/** Samples for a time. A batch too short for the clock is dropped, and the next one is doubled. */
async function takeTurn(entry: Entry, milliseconds: number, shortest: number): Promise<Sample[]> {
  const samples = [];
  const end = performance.now() + milliseconds;
  while (samples.length === 0 || performance.now() < end) {
    const sample = await entry.sample(entry.calls);
    if (Math.min(...Object.values(sample)) * entry.calls < shortest) entry.calls *= 2;
    else samples.push(sample);
  }
  return samples;
}

async function enter(level: Level, { groups, timeNative }: SuiteOptions, skipped: string[]) {
  const contestants = groups.includes('bike') ? ours(level) : [];
  if (timeNative && groups.includes('bike')) {
    const sample: Sampler = async (calls) => withExchange(await timeNative(level, calls));
    contestants.push({ group: 'bike', subject: NATIVE, level, load: async () => sample });
  }
  if (groups.includes('variants')) contestants.push(...variants(level));
  if (groups.includes('rivals')) contestants.push(...(await import('./rivals.ts')).rivals(level));
  if (groups.includes('inversions')) contestants.push(...(await inversions(level)));

  const entries: Entry[] = [];
  for (const { load, ...subject } of contestants) {
    try {
      entries.push({ ...subject, sample: await load(), calls: 1, samples: [] });
    } catch (error) {
      skipped.push(`${subject.subject} at level ${level}: ${error}`);
    }
  }
  return entries;
}

async function checkEveryBuild(): Promise<string[]> {
  const backends = new Set([(await loadBike()).backend, 'scalar'] as const);
  const passed = [];
  for (const backend of backends) passed.push(...(await checkKnownAnswers({ backend })));
  return passed;
}

/** Runs the warm groups. The cold one needs a fresh page or worker each time: see cold.ts. */
export async function runSuite(options: SuiteOptions): Promise<Omit<EngineReport, 'name'>> {
  const { levels, passes, onProgress } = options;
  onProgress?.(0, 'Checking known answers');
  const knownAnswers = await checkEveryBuild();
  const clockStep = 1000 * measureClockStep();
  const shortest = Math.max(BATCH.clockSteps * clockStep, BATCH.microseconds);

  const results: Result[] = [];
  const skipped: string[] = [];
  for (const [index, level] of levels.entries()) {
    const groups = options.groups.filter(
      (each) => !options.quick || index === 0 || each === 'bike',
    );
    const entries = await enter(level, { ...options, groups }, skipped);
    for (const entry of entries) await takeTurn(entry, WARM_UP_MS[entry.group], shortest);
    for (let pass = 0; pass < passes; pass++) {
      onProgress?.((index + pass / passes) / levels.length, `Timing level ${level}`);
      for (const entry of entries) {
        entry.samples.push(...(await takeTurn(entry, TURN_MS, shortest)));
      }
    }
    results.push(...entries.flatMap((entry) => summarizeSamples(entry, entry.samples)));
  }

  // The engine has recompiled the hot code since the first check.
  await checkEveryBuild();
  const crossOriginIsolated = globalThis.crossOriginIsolated ?? false;
  return { crossOriginIsolated, clockStep, knownAnswers, skipped, results };
}
