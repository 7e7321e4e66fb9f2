/** The page's side of the worker. */
import { wrap } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import { ROUNDS } from '../../bench/timing.ts';
import type { Jobs } from '../work/worker.ts';
import LabWorker from '../work/worker.ts?worker';
import { useLatest } from './latest.ts';
import { keptStore, useStore } from './store.ts';

let connection: { jobs: Jobs; broken: Promise<never> } | undefined;

function connect() {
  const worker = new LabWorker();
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () => {
      connection = undefined;
      reject(new Error('The worker that computes this figure did not start.'));
    };
  });
  return { jobs: wrap(worker) as unknown as Jobs, broken };
}

function inWorker<T>(ask: (jobs: Jobs) => Promise<T>): Promise<T> {
  connection ??= connect();
  return Promise.race([ask(connection.jobs), connection.broken]);
}

/** The worker's answer for the latest inputs. The one before stays in view until it comes. */
export function useWork<T>(ask: (jobs: Jobs) => Promise<T>, inputs: unknown[]) {
  const { value, error, stale } = useLatest(() => inWorker(ask), inputs);
  if (error && !stale) throw error;
  return { value, stale };
}

/**
 * Times the entrants in turn, round after round, and keeps the best of each time. `name` is all
 * that tells this race from another. Nothing runs until it is `started`.
 */
export function useRace<Name extends string, Result extends { times: Record<string, number> }>(
  entrants: readonly Name[],
  run: (jobs: Jobs, entrant: Name) => Promise<Result>,
  name: unknown[],
  started = true,
) {
  const start = { turn: 0, results: {} as Partial<Record<Name, Result>> };
  const store = keptStore(JSON.stringify(name), start);
  const { turn, results } = useStore(store);
  const round = Math.floor(turn / entrants.length);
  const running = started && round < ROUNDS;
  const [error, setError] = useState<unknown>();

  useEffect(() => {
    if (!running) return;
    let wanted = true;
    const entrant = entrants[turn % entrants.length] as Name;
    inWorker((jobs) => run(jobs, entrant)).then((result) => {
      for (const [call, best] of Object.entries(results[entrant]?.times ?? {})) {
        result.times[call] = Math.min(best, result.times[call] ?? best);
      }
      if (wanted) store.set({ turn: turn + 1, results: { ...results, [entrant]: result } });
    }, setError);
    return () => {
      wanted = false;
    };
  }, [store, results, running]);

  if (error) throw error;
  const status = round < ROUNDS ? `Round ${round + 1} of ${ROUNDS}` : `Best of ${ROUNDS} rounds`;
  return { results, running, status, restart: () => store.set(start) };
}

export type Answer<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;
