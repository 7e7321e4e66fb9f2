/**
 * Runs batches of trials, in a worker or on the calling thread.
 *
 * A worker starts from a string and is sent the compiled module. So there is no file for a bundler
 * to find or a page on disk to fetch, and Node's threads are reached without an import.
 */
import { type LabNear, type LabWasm, labTrials } from '../../generated/lab.ts';
import type { TrialRange } from './ranges.ts';
import { FAILURES_NAMED, type Outcome } from './results.ts';

/** The arguments of lab_trials that one r has in common. */
export interface TrialSetup {
  steps: number;
  run: number;
  near: LabNear;
  overlap: number;
  seed: bigint;
  program: Float64Array;
}

export interface Runner {
  /** How long a batch should take. */
  batchMilliseconds: number;
  run(setup: TrialSetup, range: TrialRange): Promise<Outcome>;
}

/** The first message is the module. Each later one is a call, whose arrays go in and come back. */
const WORKER_SOURCE = `(port) => {
  let wasm;
  port.onmessage = ({ data }) => {
    if (!wasm) {
      wasm = new WebAssembly.Instance(data).exports;
      return port.postMessage([]);
    }
    const views = data.map((array) => {
      if (!ArrayBuffer.isView(array)) return undefined;
      const address = wasm.abi_reserve(array.byteLength);
      const view = new array.constructor(wasm.memory.buffer, address, array.length);
      view.set(array);
      return view;
    });
    const result = wasm.lab_trials(...data.map((value, i) => views[i]?.byteOffset ?? value));
    port.postMessage([result, ...views.filter(Boolean).map((view) => view.slice())]);
    wasm.abi_wipe();
  };
}`;

type Reply = [failures: number, successes: Uint32Array, failed: Uint32Array];

interface Thread {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

const nodeModule: NodeJS.Process['getBuiltinModule'] = (id: string) =>
  globalThis.process?.getBuiltinModule?.(id);

export const availableCores = (): number =>
  nodeModule('os')?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;

function spawn(onReply: (reply: Reply) => void, onError: (error: Error) => void): Thread {
  const threads = nodeModule('worker_threads');
  if (threads) {
    const source = `(${WORKER_SOURCE})(process.getBuiltinModule('worker_threads').parentPort)`;
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    return worker.on('message', onReply).on('error', onError);
  }
  const url = URL.createObjectURL(
    new Blob([`(${WORKER_SOURCE})(self)`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(new Error(`a simulation's worker failed: ${event.message}`));
  };
  return {
    postMessage: (message) => worker.postMessage(message),
    terminate() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

function outcomeOf(range: TrialRange, [failures, successes, failed]: Reply): Outcome {
  return {
    failures,
    stepsNeeded: Array.from(successes),
    firstFailures: Array.from(failed.subarray(0, failures), (i) => range[0] + i),
    ranges: [range],
  };
}

const scalarsOf = ({ steps, run, near, overlap, seed }: TrialSetup, [from, to]: TrialRange) =>
  [steps, run, near, overlap, seed, BigInt(from), to - from, FAILURES_NAMED] as const;

/** Rejects where the host has no workers, or forbids them. The worker lasts until `ended` aborts. */
export async function startWorker(wasm: LabWasm, ended: AbortSignal): Promise<Runner> {
  let waiting: { resolve(reply: Reply): void; reject(error: Error): void };
  const thread = spawn(
    (reply) => waiting.resolve(reply),
    (error) => waiting.reject(error),
  );
  ended.addEventListener('abort', () => thread.terminate());
  const ask = (message: unknown) =>
    new Promise<Reply>((resolve, reject) => {
      waiting = { resolve, reject };
      thread.postMessage(message);
    });

  await ask(wasm.module);
  return {
    batchMilliseconds: 80,
    async run(setup, range) {
      const outputs = [new Uint32Array(setup.steps + 1), new Uint32Array(FAILURES_NAMED)];
      return outcomeOf(range, await ask([...scalarsOf(setup, range), ...outputs, setup.program]));
    },
  };
}

/** Its batches are short, and the event loop turns between them. */
export const callingThread = (wasm: LabWasm): Runner => ({
  batchMilliseconds: 25,
  async run(setup, range) {
    const { result, successes, failed } = labTrials(
      wasm,
      ...scalarsOf(setup, range),
      setup.program,
    );
    await new Promise((resume) => setTimeout(resume));
    return outcomeOf(range, [result, successes, failed]);
  },
});
