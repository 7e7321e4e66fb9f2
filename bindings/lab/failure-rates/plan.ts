/** Checks what a simulation is asked to do, and works out which trials are left to run. */
import { LAB_LEVEL_D, LAB_LEVEL_T, type LabWasm, labLevel } from '../../generated/lab.ts';
import { checkChoice, checkInteger } from '../../runtime/options.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from '../decoding/catalogue.ts';
import { type NearOptions, readNear } from '../instances/family.ts';
import { type KeyOptions, readSeed } from '../instances/generators.ts';
import { checkBlockLength } from '../ring/primes.ts';
import { fingerprint } from './describe.ts';
import { gapsIn, type Shard, shareOf, type TrialRange } from './ranges.ts';
import {
  addOutcome,
  type Experiment,
  type FailureRates,
  type PointRecord,
  type RunRecord,
} from './results.ts';
import { MAX_TRIALS } from './statistics.ts';
import { checkSameTrials, readResult, readShard, refuse } from './stored.ts';
import type { TrialSetup } from './workers.ts';

export interface PlanOptions
  extends Omit<DecoderOptions, 'u'>,
    NearOptions,
    Pick<KeyOptions, 'run'> {
  /** One block length, or up to 200. */
  r: number | readonly number[];
  /** The trials at each r: one number for all, or one for each. */
  trials: number | readonly number[];
  /** The level whose d and t are the defaults. 1 by default. */
  level?: 1 | 3 | 5 | undefined;
  d?: number | undefined;
  t?: number | undefined;
  /** 0 by default. */
  seed?: number | undefined;
  /** Runs only this share of the trials. */
  shard?: Shard | undefined;
  /** An earlier result to go on from. This run may add trials and values of r, but drop none. */
  resume?: FailureRates | undefined;
  /** What messages call that result, such as its file. */
  resumeName?: string | undefined;
}

const SETTINGS = [
  ...DECODER_OPTIONS.filter((name) => name !== 'u'),
  'run',
  'near',
  'overlap',
] as const;
export const PLAN_OPTIONS = [
  'r',
  'trials',
  'level',
  'd',
  't',
  'seed',
  ...SETTINGS,
  'shard',
  'resume',
  'resumeName',
];
const MAX_POINTS = 200;

/** The work at one r. */
export interface Task {
  setup: TrialSetup;
  point: PointRecord;
  /** The trials that have not begun. */
  waiting: TrialRange[];
}

function readSizes(options: PlanOptions): { r: number; planned: number }[] {
  const [lengths, trials] = [[options.r].flat().map(checkBlockLength), [options.trials].flat()];
  checkInteger('the number of values of r', lengths.length, 1, MAX_POINTS);
  if (trials.length !== 1 && trials.length !== lengths.length) {
    refuse(`trials must be one number or ${lengths.length}, one for each r, got ${trials.length}`);
  }
  const sizes = lengths.map((r, i) => {
    if (lengths.indexOf(r) < i) refuse(`r = ${r} is listed twice`);
    const planned = checkInteger('trials', trials[i % trials.length], 1, MAX_TRIALS);
    return { r, planned };
  });
  return sizes.sort((a, b) => a.r - b.r);
}

/** Takes over the counts of an earlier result, all of which must be trials of this run. */
function resume(tasks: Task[], run: RunRecord, stored: unknown, name: string): void {
  const earlier = readResult(name, stored);
  checkSameTrials([name, 'this run'], earlier, run);
  // A part that came to hold another share would overlap the rest, and counts cannot be split.
  const [was, is] = [earlier, run].map(({ shard }) => shard && `${shard.index}/${shard.count}`);
  if (was && was !== is) refuse(`${name} is shard ${was}, but this run is ${is ?? 'not sharded'}`);
  for (const point of earlier.points.filter(({ trials }) => trials > 0)) {
    const task = tasks.find((candidate) => candidate.point.r === point.r);
    if (!task || point.ranges.some((range) => gapsIn(range, task.waiting).length > 0)) {
      const keep = was
        ? 'keep its values of r and its trials; to add trials, merge the shards and resume that'
        : 'keep its values of r and at least its trials, with no shard';
      refuse(`${name} holds trials at r = ${point.r} that this run would drop: ${keep}`);
    }
    task.point = addOutcome(task.point, point);
    task.waiting = task.waiting.flatMap((range) => gapsIn(range, task.point.ranges));
  }
}

export function planRun(wasm: LabWasm, options: PlanOptions) {
  const { level = 1, run: wantedRun = 0 } = options;
  const { fields } = labLevel(wasm, checkChoice('level', level, [1, 3, 5]), false);
  const { d = fields[LAB_LEVEL_D] as number, t = fields[LAB_LEVEL_T] as number } = options;
  const [seed] = readSeed(options);
  const shard = readShard(options.shard);

  const tasks = readSizes(options).map(({ r, planned }): Task => {
    // With u = 0 every decoder stops at a zero syndrome, after which no step would flip anything.
    const { steps, encoded: program } = compileDecoder(
      wasm,
      { r, d, t, levelD: options.d === undefined },
      { ...options, u: 0 },
    );
    const run = checkInteger('run', wantedRun, 0, d);
    const [near, overlap] = readNear(options, { r, d, t });
    const nothing = { failures: 0, stepsNeeded: [], firstFailures: [], ranges: [] };
    return {
      setup: { steps: steps.length, run, near, overlap, seed, program },
      point: { r, planned, schedule: fingerprint(steps), ...nothing },
      waiting: gapsIn(shareOf(planned, shard), []),
    };
  });

  const given = SETTINGS.map((name) => [name, options[name]]).filter(([, v]) => v !== undefined);
  const settings = structuredClone(Object.fromEntries(given));
  if (settings.run === 0) delete settings.run;
  const steps = tasks[0]?.setup.steps;
  const experiment: Experiment = { decoder: 'bgf', ...settings, steps, d, t, seed: Number(seed) };
  const record = (): RunRecord => ({ experiment, shard, points: tasks.map(({ point }) => point) });
  const { resumeName = 'the result to resume' } = options;
  if (options.resume !== undefined) resume(tasks, record(), options.resume, resumeName);
  return { tasks, record };
}
