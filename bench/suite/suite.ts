/** The performance suite, for any engine: known answers first, then every contestant in turn. */
import { type Level, type LoadOptions, loadBike } from 'bike-wasm';
import {
  clockStep,
  type ExchangeTimes,
  exchanges,
  race,
  type Sampler,
  sampleInStep,
} from '../timing.ts';
import { bike, type Contestant, inversions, variants } from './contestants.ts';
import { checkKnownAnswers } from './known-answers.ts';
import {
  type EngineReport,
  type Group,
  NATIVE,
  OURS,
  REVISION,
  type Result,
  type Subject,
  summarizeSamples,
  WIDEST,
} from './results.ts';

export interface SuiteOptions {
  levels: readonly Level[];
  groups: readonly Group[];
  /** Each contestant gets this many turns, and more until a level has had its `seconds`. */
  passes: number;
  seconds?: number;
  /** Leaves all but the `bike` group out of every level after the first. */
  quick?: boolean;
  /** The version and back end of the `bike` group. */
  load?: Pick<LoadOptions, 'version' | 'backend'>;
  /** Each times native liboqs: the first as it is held to AVX2, and a second at its widest. */
  natives?: ((level: Level, count: number) => Promise<ExchangeTimes>)[];
  /** The main entry point of another revision. */
  revision?: { loadBike: typeof loadBike };
  onProgress?: (share: number, doing: string) => void;
}

/** Long enough for an engine to swap in its optimizing compiler's code. */
const WARM_UP_MS = { bike: 200, variants: 100, rivals: 100, inversions: 20, cold: 0 };

function oursAndYardsticks(level: Level, options: SuiteOptions): Contestant[] {
  const { load = {}, natives = [], revision } = options;
  const named = (subject: string) => ({ group: 'bike', subject, level }) as const;
  return [
    ...bike(named(OURS), load),
    ...(revision ? bike(named(REVISION), load, revision.loadBike) : []),
    ...natives.map((time, i) => ({
      ...named(i === 0 ? NATIVE : WIDEST),
      load: async () => exchanges(sampleInStep((count) => time(level, count))),
    })),
  ];
}

async function contestantsOf(level: Level, options: SuiteOptions): Promise<Contestant[]> {
  const { groups, quick, levels } = options;
  const wanted = (group: Group) =>
    groups.includes(group) && (group === 'bike' || !quick || level === levels[0]);
  return [
    ...(wanted('bike') ? oursAndYardsticks(level, options) : []),
    ...(wanted('variants') ? variants(level) : []),
    ...(wanted('rivals') ? (await import('./rivals.ts')).rivals(level) : []),
    ...(wanted('inversions') ? await inversions(level) : []),
  ];
}

async function checkEveryBuild(): Promise<string[]> {
  const backends = new Set([(await loadBike()).backend, 'scalar'] as const);
  const passed = [];
  for (const backend of backends) passed.push(...(await checkKnownAnswers({ backend })));
  return passed;
}

/** Runs the warm groups. The cold one needs a fresh page or worker each time: see cold.ts. */
export async function runSuite(options: SuiteOptions): Promise<Omit<EngineReport, 'name'>> {
  const { levels, passes, seconds, onProgress } = options;
  onProgress?.(0, 'Checking known answers');
  const knownAnswers = await checkEveryBuild();

  const results: Result[] = [];
  const skipped: string[] = [];
  for (const [index, level] of levels.entries()) {
    const entries: [Subject, Sampler][] = [];
    for (const { load, ...subject } of await contestantsOf(level, options)) {
      try {
        entries.push([subject, await load()]);
      } catch (error) {
        skipped.push(`${subject.subject} at level ${level}: ${error}`);
      }
    }
    if (entries.length === 0) continue;

    for (const [{ group }, sampler] of entries)
      await race([sampler], { turnMs: WARM_UP_MS[group] });
    const beforeTurn = (pass: number) =>
      onProgress?.((index + pass / passes) / levels.length, `Timing level ${level}`);
    const samplers = entries.map(([, sampler]) => sampler);
    const samples = await race(samplers, { passes, seconds, beforeTurn });
    results.push(...entries.flatMap(([subject], i) => summarizeSamples(subject, samples[i] ?? [])));
  }

  // The engine has recompiled the hot code since the first check.
  await checkEveryBuild();
  const crossOriginIsolated = globalThis.crossOriginIsolated ?? false;
  return { crossOriginIsolated, clockStep: clockStep(), knownAnswers, skipped, results };
}
