/** Runs a simulation: starts the workers, lets them empty the queue, and reports. */
import type { LabWasm } from '../../generated/lab.ts';
import { checkChoice, checkInteger, checkOptions, typeName } from '../../runtime/options.ts';
import { availableCores } from '../../runtime/worker.ts';
import { Queue } from './queue.ts';
import { sizeOf } from './ranges.ts';
import { type FailureRates, summarize } from './results.ts';
import { callingThread, workerThread } from './runners.ts';
import type { Climb } from './splitting.ts';
import { readStatistics, STATISTICS_OPTIONS, type StatisticsOptions } from './statistics.ts';
import { readTasks, TASK_OPTIONS, type TaskOptions } from './tasks.ts';

export interface FailureRateProgress {
  /** All that is counted so far. It can be drawn, saved, and passed as `resume`. */
  result: FailureRates;
  /** Trials at all r, with those that were resumed. In splitting they are runs. */
  done: number;
  total: number;
  trialsPerSecond: number;
  /** Infinite until the first trials are in. */
  secondsLeft: number;
  /** How many are at work. 0 means the calling thread. */
  workers: number;
  /** In splitting, the runs that are under way. */
  climbs: Climb[];
}

export interface FailureRateOptions extends TaskOptions, StatisticsOptions {
  /** How many workers: one for each core by default. 0 uses the calling thread, in short slices. */
  jobs?: number | undefined;
  /** Cancels the run, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Called at the start, up to ten times a second, and at the end, also when cancelled. */
  onProgress?: ((progress: FailureRateProgress) => void) | undefined;
}

const MAX_JOBS = 1024;
const REPORT_MILLISECONDS = 100;

function readControls(options: FailureRateOptions) {
  const known = [...TASK_OPTIONS, ...STATISTICS_OPTIONS, 'jobs', 'signal', 'onProgress'];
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
  const { tasks, record } = readTasks(wasm, options);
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
    const figures = { done, total, trialsPerSecond, secondsLeft, workers, climbs: queue.climbs };
    onProgress?.({ result: summarize(record(), statistics), ...figures });
  }

  const queue = new Queue(tasks, record().keepFailures, (urgent) => {
    if (urgent || performance.now() - reported >= REPORT_MILLISECONDS) report();
  });
  async function work(job: number, ended: AbortSignal): Promise<void> {
    const worker = jobs > 0 ? await workerThread(wasm, ended).catch(() => undefined) : undefined;
    // Where workers are missing or forbidden, the first job stands in for them all.
    if (!worker && job > 0) return;
    // The pace, and so the time left, should not count the wait for the first worker.
    if (worker && countDone() === resumed && workers === 0) start = performance.now();
    if (worker) workers++;
    await queue.serve(worker ?? callingThread(wasm), ended);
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
