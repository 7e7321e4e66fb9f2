/** The page's side of the worker. */
import { wrap } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import { ROUNDS } from '../../bench/clock.ts';
import type { Jobs } from '../work/worker.ts';
import LabWorker from '../work/worker.ts?worker';
import { useLatest } from './latest.ts';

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

/** Times the entrants in turn, round after round, and keeps the best of each time. */
export function useRace<Name extends string, Result extends { times: Record<string, number> }>(
  entrants: readonly Name[],
  run: (jobs: Jobs, entrant: Name) => Promise<Result>,
  inputs: unknown[],
) {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([attempt, inputs]);
  const start = {
    key,
    round: 0,
    results: {} as Partial<Record<Name, Result>>,
    error: undefined as unknown,
  };
  const [state, setState] = useState(start);

  useEffect(() => {
    let wanted = true;
    async function race() {
      let { results } = start;
      for (let round = 0; round < ROUNDS; round++) {
        for (const entrant of entrants) {
          const result = await inWorker((jobs) => run(jobs, entrant));
          if (!wanted) return;
          for (const [name, best] of Object.entries(results[entrant]?.times ?? {})) {
            result.times[name] = Math.min(best, result.times[name] ?? best);
          }
          results = { ...results, [entrant]: result };
          setState({ ...start, round: entrant === entrants.at(-1) ? round + 1 : round, results });
        }
      }
    }
    race().catch((error) => wanted && setState({ ...start, error }));
    return () => {
      wanted = false;
    };
  }, [key]);

  const { round, results, error } = state.key === key ? state : start;
  if (error) throw error;
  const running = round < ROUNDS;
  const status = running ? `Round ${round + 1} of ${ROUNDS}` : `Best of ${ROUNDS} rounds`;
  return { results, running, status, restart: () => setAttempt(attempt + 1) };
}

export type Answer<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;
