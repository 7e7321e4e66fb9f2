/** Checks what a simulation is asked to do, and works out which trials are left to run. */
import { klona } from 'klona/json';
import { LAB_LEVEL_D, LAB_LEVEL_T, type LabWasm, labLevel } from '../../generated/lab.ts';
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from '../decoding/catalogue.ts';
import { describeRule } from '../decoding/describe.ts';
import { FAMILY_OPTIONS, type FamilyOptions, readFamily } from '../instances/family.ts';
import { generators, readSeed } from '../instances/generators.ts';
import { readKey, toList } from '../ring/polynomials.ts';
import { checkBlockLength } from '../ring/primes.ts';
import { fingerprint } from './describe.ts';
import { decoderThatRan } from './format-1.ts';
import { gapsIn, type Shard, shareOf } from './ranges.ts';
import {
  addOutcome,
  type Experiment,
  type FailureRates,
  METHODS,
  nameOf,
  type PointRecord,
  type RunRecord,
} from './results.ts';
import type { Task } from './runners.ts';
import { DEFAULT_RUNS, MAX_RUNS, readEffort, type SplittingEffort } from './splitting.ts';
import { MAX_TRIALS } from './statistics.ts';
import { checkSameTrials, readKeepFailures, readResult, readShard, refuse } from './stored.ts';

export interface TaskOptions
  extends DecoderOptions,
    Omit<FamilyOptions, 'overlap'>,
    SplittingEffort {
  /** One block length, or up to 200. */
  r: number | readonly number[];
  /** `'direct'`, the default, counts failures. `'splitting'` estimates a rate too low to count. */
  method?: Experiment['method'] | undefined;
  /** For counts, the trials at each point: one number for all, or one for each. */
  trials?: number | readonly number[] | undefined;
  /** For splitting, the runs at each point, likewise. 12 by default. */
  runs?: number | readonly number[] | undefined;
  /** With `near`. A list makes a sweep at one r, with a point for each overlap. */
  overlap?: number | readonly number[] | undefined;
  /** The level whose d and t are the defaults. 1 by default. */
  level?: 1 | 3 | 5 | undefined;
  d?: number | undefined;
  t?: number | undefined;
  /** 0 by default. */
  seed?: number | undefined;
  /** The most failures that each point names, for `failingInstances`. 8 by default. */
  keepFailures?: number | undefined;
  /** Runs only this share of the trials. */
  shard?: Shard | undefined;
  /** An earlier result to go on from. This run may add trials and points, but drop none. */
  resume?: FailureRates | undefined;
  /** What messages call that result, such as its file. */
  resumeName?: string | undefined;
}

const SETTINGS = [...new Set([...DECODER_OPTIONS, ...FAMILY_OPTIONS])];
export const TASK_OPTIONS = [
  ...['r', 'method', 'trials', 'runs', 'population', 'moves', 'level', 'd', 't', 'seed'],
  ...SETTINGS,
  ...['keepFailures', 'shard', 'resume', 'resumeName'],
];
const MAX_POINTS = 200;

/** The options that each method has no use for. A move keeps no key weak, and no error near. */
const REFUSED_BY = {
  direct: ['runs', 'population', 'moves'],
  splitting: ['trials', 'run', 'weak', 'near'],
} as const;

function readMethod(options: TaskOptions) {
  const method = checkChoice('method', options.method ?? 'direct', METHODS);
  const unused = REFUSED_BY[method].find((name) => options[name] !== undefined);
  if (unused) {
    const takes = method === 'direct' ? 'trials' : 'runs, with ordinary keys and errors';
    refuse(`the method '${method}' has no use for the option ${unused}: it takes ${takes}`);
  }
  return method;
}

type Place = Pick<PointRecord, 'r' | 'overlap' | 'planned'>;

/** The points, in rising order. */
function readPlaces(options: TaskOptions, method: Experiment['method']): Place[] {
  const lengths = [options.r].flat().map(checkBlockLength);
  const overlaps = [options.overlap].flat();
  checkInteger('the number of values of r', lengths.length, 1, MAX_POINTS);
  checkInteger('the number of overlaps', overlaps.length, 1, MAX_POINTS);
  if (overlaps.length > 1 && lengths.length > 1) refuse('a sweep over overlaps takes one r');
  if (options.h0 !== undefined && lengths.length > 1) refuse('a fixed key takes one r');
  const places = lengths.flatMap((r) =>
    overlaps.map((overlap) => (overlap === undefined ? { r } : { r, overlap })),
  );

  const [unit, most, fallback] =
    method === 'direct'
      ? (['trials', MAX_TRIALS] as const)
      : (['runs', MAX_RUNS, DEFAULT_RUNS] as const);
  const counts = [options[unit] ?? fallback].flat();
  if (counts.length !== 1 && counts.length !== places.length) {
    const each = `${places.length}, one for each ${overlaps.length > 1 ? 'overlap' : 'r'}`;
    refuse(`${unit} must be one number or ${each}, got ${counts.length}`);
  }
  const names = places.map(nameOf);
  const planned = places.map((place, i): Place => {
    if (names.indexOf(nameOf(place)) < i) refuse(`${nameOf(place)} is listed twice`);
    return { ...place, planned: checkInteger(unit, counts[i % counts.length], 1, most) };
  });
  return planned.sort((a, b) => a.r - b.r || (a.overlap ?? 0) - (b.overlap ?? 0));
}

/** All of an experiment but what its compiled decoder tells. Like settings are stored alike. */
function readExperiment(wasm: LabWasm, options: TaskOptions, places: Place[]) {
  const { level = 1, h0, h1 } = options;
  const { fields } = labLevel(wasm, checkChoice('level', level, [1, 3, 5]), false);
  const key = h0 && h1 && readKey(wasm, (places[0] as Place).r, h0, h1);
  const { d = key?.d ?? (fields[LAB_LEVEL_D] as number) } = options;
  const { t = fields[LAB_LEVEL_T] as number } = options;

  const given = SETTINGS.map((name) => [name, options[name]]).filter(([, v]) => v !== undefined);
  const settings: Partial<Experiment> = Object.fromEntries(given);
  if (settings.run === 0) delete settings.run;
  if (settings.u === 0) delete settings.u;
  if (key) [settings.h0, settings.h1] = [toList(key.h.slice(0, key.d)), toList(key.h.slice(key.d))];
  const overlaps = [...new Set(places.flatMap(({ overlap }) => overlap ?? []))];
  delete settings.overlap;
  if (overlaps.length === 1) settings.overlap = overlaps[0];
  if (overlaps.length > 1) settings.overlaps = overlaps;
  return { ...settings, d, t, seed: Number(readSeed(options)[0]) };
}

/** Takes over the counts of an earlier result, all of which must be trials of this run. */
function resume(
  wasm: LabWasm,
  tasks: Task[],
  run: RunRecord,
  earlier: FailureRates,
  name: string,
): void {
  const { experiment, points } = earlier;
  // Format 1 was written with other defaults than today's.
  const older = points.find(({ steps }) => !steps);
  const settings = older && decoderThatRan(wasm, experiment, older)?.settings;
  checkSameTrials([name, 'this run'], earlier, run, settings);
  // A part that came to hold another share would overlap the rest, and counts cannot be split.
  const [was, is] = [earlier, run].map(({ shard }) => shard && `${shard.index}/${shard.count}`);
  if (was && was !== is) refuse(`${name} is shard ${was}, but this run is ${is ?? 'not sharded'}`);
  for (const point of points.filter(({ trials, pilot }) => trials > 0 || pilot)) {
    const task = tasks.find((candidate) => nameOf(candidate.point) === nameOf(point));
    if (!task || point.ranges.some((range) => gapsIn(range, task.waiting).length > 0)) {
      const keep = was
        ? 'keep its values of r and its trials; to add trials, merge the shards and resume that'
        : 'keep its values of r and at least its trials, with no shard';
      refuse(`${name} holds trials at ${nameOf(point)} that this run would drop: ${keep}`);
    }
    const { pilot } = point;
    task.point = addOutcome({ ...task.point, ...(pilot && { pilot }) }, point, run.keepFailures);
    task.waiting = task.waiting.flatMap((range) => gapsIn(range, task.point.ranges));
  }
}

export function readTasks(wasm: LabWasm, options: TaskOptions) {
  const [blank] = Object.entries(options).find(([, value]) => value === null) ?? [];
  if (blank) refuse(`${blank} is null: give it a value, or leave it out`);
  const method = readMethod(options);
  const places = readPlaces(options, method);
  const settings = readExperiment(wasm, options, places);
  const { d, t, seed, u = 0, weak, weakness = 0 } = settings;
  const levelD = options.d === undefined && options.h0 === undefined;
  const shard = readShard(options.shard);

  const work = places.map((place) => {
    const { r, overlap } = place;
    // Every decoder stops when only the noise is left, as BIKE-3's does, or a zero syndrome.
    const { steps, encoded } = compileDecoder(wasm, { r, d, t, levelD }, { ...options, u });
    const family = readFamily(wasm, { r, d, t }, { ...options, overlap });
    const point: PointRecord = {
      ...place,
      ...(weak && { log2Density: generators(wasm).weakKeyDensity({ r, d, weak, weakness }) }),
      ...{ failures: 0, stepsNeeded: [], firstFailures: [], ranges: [] },
      ...(method === 'splitting' && { runs: [], instances: [] }),
      schedule: fingerprint(steps),
      steps,
    };
    const setup = { steps: steps.length, d, seed: BigInt(seed), decoder: encoded, family };
    return { setup, point, waiting: gapsIn(shareOf(place.planned, shard), []) };
  });

  const [rule, ...others] = new Set(work.map(({ point }) => describeRule(point.steps ?? [])));
  const experiment: Experiment = klona({
    decoder: 'bgf',
    ...settings,
    rule: `${rule}${others.length > 0 ? ' at the first r, and as the points record' : ''}`,
    steps: work[0]?.setup.steps ?? 0,
    method,
    ...(method === 'splitting' && readEffort(options, d)),
  });
  const tasks = work.map((task): Task => ({ ...task, experiment }));
  const { resume: stored, resumeName = 'the result to resume' } = options;
  const earlier = stored === undefined ? undefined : readResult(resumeName, stored);
  const keepFailures = Math.max(readKeepFailures(options.keepFailures), earlier?.keepFailures ?? 0);
  const record = (): RunRecord => {
    return { experiment, shard, keepFailures, points: tasks.map(({ point }) => point) };
  };
  if (earlier !== undefined) resume(wasm, tasks, record(), earlier, resumeName);
  return { tasks, record };
}
