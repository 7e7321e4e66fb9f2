/** Runs a simulation: hands out batches of trials, adds up what comes back, and reports. */
import type { LabWasm } from '../../generated/lab.ts';
import { checkChoice, checkInteger, checkOptions, typeName } from '../../runtime/options.ts';
import { PLAN_OPTIONS, type PlanOptions, planRun, type Task } from './plan.ts';
import { sizeOf, type TrialRange } from './ranges.ts';
import { addOutcome, type FailureRates, summarize } from './results.ts';
import { readStatistics, STATISTICS_OPTIONS, type StatisticsOptions } from './statistics.ts';
import { availableCores, callingThread, type Runner, startWorker } from './workers.ts';

export interface FailureRateProgress {
  /** All that is counted so far. It can be drawn, saved, and passed as `resume`. */
  result: FailureRates;
  /** Trials at all r, with those that were resumed. */
  done: number;
  total: number;
  trialsPerSecond: number;
  /** Infinite until the first trials are in. */
  secondsLeft: number;
  /** How many are at work. 0 means the calling thread. */
  workers: number;
}

export interface FailureRateOptions extends PlanOptions, StatisticsOptions {
  /** How many workers: one for each core by default. 0 uses the calling thread, in short slices. */
  jobs?: number | undefined;
  /** Cancels the run, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called at the start, up to ten times a second, and at the end, also when cancelled. */
  onProgress?: ((progress: FailureRateProgress) => void) | undefined;
}

const MAX_JOBS = 1024;
const REPORT_MILLISECONDS = 100;
/** Batches grow by at most this factor, in case the last was quick by chance. */
const BATCH_GROWTH = 4;
const FIRST_BATCH = 2;

/** Hands out trials so that all r advance together, which keeps plots and estimates fair. */
class Queue {
  readonly #entries: { task: Task; size: number; batch: number }[];

  constructor(tasks: Task[]) {
    this.#entries = tasks.map((task) => {
      const size = sizeOf([...task.waiting, ...task.point.ranges]);
      return { task, size, batch: FIRST_BATCH };
    });
  }

  /** Runs one batch and counts it, unless `ended` aborts first. Returns false if none was left. */
  async runNext(runner: Runner, ended: AbortSignal): Promise<boolean> {
    const open = this.#entries.filter(({ task }) => task.waiting.length > 0);
    const shareLeft = ({ task, size }: (typeof open)[number]) => sizeOf(task.waiting) / size;
    const [entry] = open.sort((a, b) => shareLeft(b) - shareLeft(a));
    if (!entry || ended.aborted) return false;

    const { task, batch } = entry;
    const [from, end] = task.waiting.shift() as TrialRange;
    const to = Math.min(from + batch, end);
    if (to < end) task.waiting.unshift([to, end]);
    const start = performance.now();
    const outcome = await runner.run(task.setup, [from, to]);
    const growth = Math.min(runner.batchMilliseconds / (performance.now() - start), BATCH_GROWTH);
    entry.batch = Math.ceil((to - from) * growth);
    task.point = addOutcome(task.point, outcome);
    return !ended.aborted;
  }
}

function readControls(options: FailureRateOptions) {
  const known = [...PLAN_OPTIONS, ...STATISTICS_OPTIONS, 'jobs', 'signal', 'onProgress'];
  checkOptions('failureRates', options, known);
  const { jobs = Math.min(availableCores(), MAX_JOBS), signal, onProgress } = options;
  if (signal !== undefined) checkChoice('the type of signal', typeName(signal), ['AbortSignal']);
  if (onProgress !== undefined)
    checkChoice('the type of onProgress', typeof onProgress, ['function']);
  return { jobs: checkInteger('jobs', jobs, 0, MAX_JOBS), signal, onProgress };
}

export async function simulate(wasm: LabWasm, options: FailureRateOptions): Promise<FailureRates> {
  const { jobs, signal, onProgress } = readControls(options);
  const statistics = readStatistics(options);
  const { tasks, record } = planRun(wasm, options);
  signal?.throwIfAborted();

  const countDone = () => sizeOf(tasks.flatMap(({ point }) => point.ranges));
  const [resumed, fresh] = [countDone(), sizeOf(tasks.flatMap(({ waiting }) => waiting))];
  let start = performance.now();
  let reported = start;
  let workers = 0;
  function report(): void {
    reported = performance.now();
    const [done, total] = [countDone(), resumed + fresh];
    const trialsPerSecond = (1000 * (done - resumed)) / Math.max(reported - start, 1);
    const secondsLeft = done < total ? (total - done) / trialsPerSecond : 0;
    const figures = { done, total, trialsPerSecond, secondsLeft, workers };
    onProgress?.({ result: summarize(record(), statistics), ...figures });
  }

  const queue = new Queue(tasks);
  async function work(job: number, ended: AbortSignal): Promise<void> {
    const worker = jobs > 0 ? await startWorker(wasm, ended).catch(() => undefined) : undefined;
    // Where workers are missing or forbidden, the first job stands in for them all.
    if (!worker && job > 0) return;
    // The pace, and so the time left, should not count the wait for the first worker.
    if (worker && countDone() === resumed && workers === 0) start = performance.now();
    if (worker) workers++;
    const runner = worker ?? callingThread(wasm);
    while (await queue.runNext(runner, ended)) {
      if (performance.now() - reported >= REPORT_MILLISECONDS) report();
    }
  }

  const controllers = Array.from(
    { length: Math.min(Math.max(jobs, 1), fresh) },
    () => new AbortController(),
  );
  let cancel = () => {};
  const cancelled = new Promise<void>((resolve) => {
    cancel = () => resolve();
  });
  signal?.addEventListener('abort', cancel);
  try {
    report();
    await Promise.race([cancelled, Promise.all(controllers.map((c, job) => work(job, c.signal)))]);
  } finally {
    signal?.removeEventListener('abort', cancel);
    for (const controller of controllers) controller.abort();
  }
  report();
  signal?.throwIfAborted();
  return summarize(record(), statistics);
}
