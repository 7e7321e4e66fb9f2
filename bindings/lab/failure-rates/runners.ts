/** A simulation's work: what is to be done, where its calls run, and how much each should do. */
import type { LabWasm } from '../../generated/lab.ts';
import { startWorker, type WorkerCall } from '../../runtime/worker.ts';
import type { TrialRange } from './ranges.ts';
import type { Experiment, PointRecord } from './results.ts';

/** The work at one point. */
export interface Task {
  experiment: Experiment;
  /** The arguments that all its calls have in common. */
  setup: { steps: number; d: number; seed: bigint; decoder: Float64Array; family: Uint32Array };
  point: PointRecord;
  /** The trials that have not begun. */
  waiting: TrialRange[];
}

export interface Runner {
  /** How long a call should take. */
  batchMilliseconds: number;
  call<Result>(call: WorkerCall<LabWasm, Result>): Promise<Result>;
}

/** Rejects where the host has no workers, or forbids them. The worker lasts until `ended` aborts. */
export async function workerThread(wasm: LabWasm, ended: AbortSignal): Promise<Runner> {
  return { batchMilliseconds: 80, call: await startWorker(wasm, ended) };
}

/** Its batches are short, and the event loop turns between them. */
export const callingThread = (wasm: LabWasm): Runner => ({
  batchMilliseconds: 25,
  async call({ here }) {
    const result = here(wasm);
    await new Promise((resume) => setTimeout(resume));
    return result;
  },
});

/** Batches grow by at most this factor, in case the last was quick by chance. */
const BATCH_GROWTH = 4;

/** Learns how many decodings make a batch. */
export class Pace {
  batch = 2;

  /** Makes a call that does `count` of them, and sizes the next batch by the time that it took. */
  async call<Result>(runner: Runner, count: number, call: WorkerCall<LabWasm, Result>) {
    const start = performance.now();
    const result = await runner.call(call);
    const fitting = (count * runner.batchMilliseconds) / (performance.now() - start);
    this.batch = Math.ceil(Math.min(fitting, BATCH_GROWTH * this.batch));
    return result;
  }
}
