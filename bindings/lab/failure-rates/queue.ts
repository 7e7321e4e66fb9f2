/** Hands out trials so that all points advance together, which keeps plots and estimates fair. */
import { labTrialsCall } from '../../generated/lab.ts';
import { sizeOf, type TrialRange } from './ranges.ts';
import { addOutcome, type Outcome } from './results.ts';
import { Pace, type Runner, type Task } from './runners.ts';
import { type Climb, type Context, runPilot, runSplitting } from './splitting.ts';

interface Entry {
  task: Task;
  /** The trials of the point, in this shard. */
  size: number;
  pace: Pace;
  /** Set while its pilot runs, for which its other runs must wait. */
  piloting?: Promise<unknown> | undefined;
}

/** Takes the next trials that have not begun, up to `most` of them. */
function take({ waiting }: Task, most: number): TrialRange {
  const [from, end] = waiting.shift() as TrialRange;
  const to = Math.min(from + most, end);
  if (to < end) waiting.unshift([to, end]);
  return [from, to];
}

async function countFailures(task: Task, kept: number, { runner, pace }: Context) {
  const [from, to] = take(task, pace.batch);
  const count = to - from;
  const batch = { first: BigInt(from), count, kept: Math.min(kept, count) };
  const counted = await pace.call(runner, count, labTrialsCall({ ...task.setup, ...batch }));
  return {
    failures: counted.result,
    stepsNeeded: Array.from(counted.successes),
    firstFailures: Array.from(counted.failed.subarray(0, counted.result), (i) => from + i),
    ranges: [[from, to]],
  } satisfies Outcome;
}

export class Queue {
  readonly #entries: Entry[];
  readonly #keepFailures: number;
  readonly #onBatch: (urgent?: boolean) => void;
  readonly #climbs = new Map<Runner, Climb>();

  constructor(tasks: Task[], keepFailures: number, onBatch: (urgent?: boolean) => void) {
    this.#entries = tasks.map((task) => {
      return { task, size: sizeOf([...task.waiting, ...task.point.ranges]), pace: new Pace() };
    });
    this.#keepFailures = keepFailures;
    this.#onBatch = onBatch;
  }

  get climbs(): Climb[] {
    return [...this.#climbs.values()];
  }

  /** Keeps a runner at work until nothing is left to begin. Rejects once `ended` aborts. */
  async serve(runner: Runner, ended: AbortSignal): Promise<void> {
    const onBatch = (climb: Climb) => {
      ended.throwIfAborted();
      this.#climbs.set(runner, climb);
      this.#onBatch();
    };
    const shareLeft = ({ task, size }: Entry) => sizeOf(task.waiting) / size;
    for (;;) {
      ended.throwIfAborted();
      const open = this.#entries.filter(({ task }) => task.waiting.length > 0);
      if (open.length === 0) return;
      const ready = open.filter(({ piloting }) => !piloting);
      const [entry] = ready.sort((a, b) => shareLeft(b) - shareLeft(a));
      if (entry) await this.#advance(entry, { runner, pace: entry.pace, onBatch });
      else await Promise.race(open.map(({ piloting }) => piloting));
      ended.throwIfAborted();
      // Whoever watches a pilot sees its last round, however fast the machine.
      if (this.#climbs.get(runner)?.run === 'pilot') this.#onBatch(true);
      this.#climbs.delete(runner);
      this.#onBatch();
    }
  }

  /** Runs a batch of trials, a pilot, or a run of splitting. */
  async #advance(entry: Entry, context: Context): Promise<void> {
    const { task } = entry;
    const splitting = task.experiment.method === 'splitting';
    if (splitting && !task.point.pilot) {
      entry.piloting = runPilot(task, context).then((pilot) => {
        task.point = { ...task.point, pilot };
        entry.piloting = undefined;
      });
      await entry.piloting;
      return;
    }
    const outcome = splitting
      ? await runSplitting(task, take(task, 1)[0], context)
      : await countFailures(task, this.#keepFailures, context);
    task.point = addOutcome(task.point, outcome, this.#keepFailures);
  }
}
