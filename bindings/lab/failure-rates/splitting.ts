/**
 * Splitting: measures a failure too rare to count, as a product of shares that are near one half.
 *
 * A run draws a population of instances and scores each by how hard it is to decode. Each round
 * drops the members at or below a level, refills the population with copies of the survivors, and
 * stirs every member (native/lab/failure-rates/splitting.h). The product of the surviving shares,
 * times the share that fails at the end, estimates the failure rate.
 *
 * A pilot run sets each level at its population's median. The other runs keep those levels, which
 * makes them independent and their estimates unbiased, however poor the stirring.
 */
import { labPopulateCall, labStirCall } from '../../generated/lab.ts';
import { checkInteger } from '../../runtime/options.ts';
import { fingerprint } from './describe.ts';
import { type Instance, instanceFrom } from './instances.ts';
import { iterationEnds, type Outcome, type Pilot } from './results.ts';
import type { Pace, Runner, Task } from './runners.ts';

export interface SplittingEffort {
  /** The members of a run. By default 200, and more where d is small and decodings are cheap. */
  population?: number | undefined;
  /** The moves that the first round tries on each member: 25 by default. Later rounds try more. */
  moves?: number | undefined;
}

export const DEFAULT_RUNS = 12;
/** With the largest population, every member of every run has a trial number below 2^32. */
export const MAX_RUNS = 10_000;
const MAX_POPULATION = 20_000;
const MAX_MOVES = 10_000;
/** Fewer moves are kept as the level rises, so each such stretch of rounds adds `moves` more. */
const ROUNDS_PER_INCREASE = 25;
/** A pilot gives up at a rate of about 2 to the minus this. */
export const MAX_ROUNDS = 400;
/** It also gives up when so many levels in a row differ only in the fraction that breaks ties. */
const STALLED_ROUNDS = 16;
/** The members of one call must fit the lab's memory twice over. */
const MAX_NUMBERS_PER_CALL = 2 ** 19;

export function readEffort({ population, moves = 25 }: SplittingEffort, d: number) {
  const fallback = 200 * Math.min(Math.ceil(64 / d), 5);
  return {
    population: checkInteger('population', population ?? fallback, 4, MAX_POPULATION),
    moves: checkInteger('moves', moves, 1, MAX_MOVES),
  };
}

export interface Round {
  /** The scores that the round began with. */
  scores: number[];
  /** Members at or below it were dropped. */
  level: number;
  /** Of the population, that survived. */
  share: number;
  /** How many members failed to decode. */
  failing: number;
}

/** A run of splitting, as far as it has come. */
export interface Climb {
  r: number;
  run: number | 'pilot';
  rounds: Round[];
  /** Each member's errors left, summed over the iterations. A failure's score is `Infinity`. */
  scores: number[];
  /** The product of the shares so far. */
  estimate: number;
  /** A member that fails to decode, if there is one. */
  failure?: Instance | undefined;
}

interface Member {
  numbers: Uint32Array;
  score: number;
}

/** What a run needs of the simulation around it. */
export interface Context {
  runner: Runner;
  pace: Pace;
  /** Called after each batch. It throws to end the run. */
  onBatch(climb: Climb): void;
}

const fails = ({ score }: Member) => score === Number.POSITIVE_INFINITY;

/**
 * Gives every survivor the same number of copies, as nearly as can be. The random offset makes it
 * exactly the same on average, which keeps the estimate unbiased.
 */
function refill(survivors: Member[], population: number, label: string): Member[] {
  const offset = Number.parseInt(fingerprint(label).slice(0, 8), 16) / 2 ** 32;
  const parentOf = (i: number) => Math.floor(((i + offset) * survivors.length) / population);
  return Array.from({ length: population }, (_, i) => survivors[parentOf(i)] as Member);
}

/** Runs rounds for as long as `nextLevel` names a level and some member survives it. */
async function climb(
  task: Task,
  run: Climb['run'],
  { runner, pace, onBatch }: Context,
  nextLevel: (scores: number[], rounds: Round[]) => number | undefined,
) {
  const { experiment, point, setup } = task;
  const { d, t, u = 0, h0 } = experiment;
  const { population, moves } = readEffort(experiment, d);
  const size = 2 * d + t + u + 1;
  const common = {
    ...setup,
    size,
    ends: Uint8Array.from(iterationEnds(point.steps ?? []), Number),
  };
  const firstPlace = population * (run === 'pilot' ? 0 : run + 1);

  let state: Climb = { r: point.r, run, rounds: [], scores: [], estimate: 1 };
  let decodings = 0;
  const members: Member[] = [];

  /** Replaces all members, a batch at a time. Each costs about `cost` decodings. */
  async function renew(
    cost: number,
    callFor: (from: number, count: number) => ReturnType<typeof labStirCall>,
  ) {
    for (let from = 0, count = 0; from < population; from += count) {
      const most = Math.min(pace.batch / cost, MAX_NUMBERS_PER_CALL / size);
      count = Math.min(Math.ceil(most), population - from);
      const made = await pace.call(runner, count * cost, callFor(from, count));
      for (const [i, score] of made.scores.entries()) {
        members[from + i] = { numbers: made.members.subarray(i * size, (i + 1) * size), score };
      }
      decodings += made.result;
      const failing = members.find(fails)?.numbers;
      const failure = failing && instanceFrom(experiment, failing, failing.at(-1) as number);
      state = { ...state, scores: members.map(({ score }) => score), failure };
      onBatch(state);
    }
  }

  await renew(1, (from, count) => labPopulateCall({ ...common, first: firstPlace + from, count }));
  for (let round = 1; ; round++) {
    const { scores, rounds } = state;
    const [level, failing] = [nextLevel(scores, rounds), members.filter(fails).length];
    if (level === undefined) {
      return { ...state, decodings, estimate: (state.estimate * failing) / population };
    }
    const survivors = members.filter(({ score }) => score > level);
    const share = survivors.length / population;
    const estimate = state.estimate * share;
    state = { ...state, estimate, rounds: [...rounds, { scores, level, share, failing }] };
    if (share === 0) return { ...state, decodings };

    const parents = refill(survivors, population, `${experiment.seed} ${run} ${round}`);
    const tried = Math.round(moves * (1 + (round - 1) / ROUNDS_PER_INCREASE));
    const stirring = { ...common, round, level, moves: tried, fixed: h0 ? 2 * d : 0 };
    await renew(tried, (from, count) => {
      const batch = parents.slice(from, from + count);
      const numbers = new Uint32Array(count * size);
      for (const [i, parent] of batch.entries()) numbers.set(parent.numbers, i * size);
      const parentScores = Float64Array.from(batch, ({ score }) => score);
      const first = firstPlace + from;
      return labStirCall({ ...stirring, first, count, parents: numbers, parentScores });
    });
  }
}

/** The pilot's next level, unless half the members fail or it has given up. */
function median(scores: number[], rounds: Round[]): number | undefined {
  const level = Float64Array.from(scores).sort()[(scores.length >> 1) - 1] as number;
  const earlier = rounds.at(-STALLED_ROUNDS)?.level ?? -1;
  const stalled = Math.floor(earlier) === Math.floor(level);
  return Number.isFinite(level) && !stalled && rounds.length < MAX_ROUNDS ? level : undefined;
}

export async function runPilot(task: Task, context: Context): Promise<Pilot> {
  const { rounds, decodings } = await climb(task, 'pilot', context, median);
  return { levels: rounds.map(({ level }) => level), decodings };
}

export async function runSplitting(task: Task, run: number, context: Context): Promise<Outcome> {
  const { levels } = task.point.pilot as Pilot;
  const { estimate, decodings, failure } = await climb(
    task,
    run,
    context,
    (_, rounds) => levels[rounds.length],
  );
  return {
    failures: failure ? 1 : 0,
    stepsNeeded: [],
    firstFailures: failure ? [run] : [],
    ranges: [[run, run + 1]],
    runs: [{ run, estimate, decodings }],
    instances: failure ? [{ run, ...failure }] : [],
  };
}
