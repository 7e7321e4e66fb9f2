/** A failure-rate simulation that runs while its page is open, and its table of counts. */
import type { Climb, FailureRateOptions, FailureRateProgress, Lab } from 'bike-wasm/lab';
import { useEffect } from 'preact/hooks';
import type { Changes } from '../../shell/address.ts';
import { PageLink } from '../../shell/page-link.tsx';
import { count, plural, roughly } from '../../ui/format.ts';
import { keptStore, useStore } from '../../ui/store.ts';
import type { Stage } from './counting.ts';
import type { Placed } from './marks.ts';
import './failures.css';

/** Charts are redrawn no more often than this. */
const REDRAW_MS = 200;

/** One core is left to the page. */
const jobs = Math.max(1, navigator.hardwareConcurrency - 1);

/** What is known of one experiment. It is filled in place, more often than the page is redrawn. */
interface Findings {
  report?: FailureRateProgress;
  /** In splitting, the first run, which is the same on every machine. */
  pilot?: Climb;
}

/**
 * Runs the experiments one after another. What is counted is kept through a pause, another choice
 * of experiments and a visit to other pages, and the run then goes on from there.
 */
export function useSimulation(lab: Lab, experiments: FailureRateOptions[]) {
  const findings = experiments.map((one) => keptStore<Findings>(JSON.stringify(one), {}).get());
  const store = keptStore<{ paused?: boolean; error?: unknown }>(JSON.stringify(experiments), {});
  const { paused = false, error } = useStore(store);
  const update = (changes = {}) => store.set({ ...store.get(), ...changes });

  useEffect(() => {
    if (paused) return;
    const controller = new AbortController();
    const { signal } = controller;
    let drawn = 0;
    async function simulate() {
      for (const [i, found] of findings.entries()) {
        const onProgress = (report: FailureRateProgress) => {
          if (signal.aborted) return;
          found.report = report;
          // A pilot that was interrupted starts again, and takes the same path.
          const pilot = report.climbs.find(({ run }) => run === 'pilot');
          if (pilot && pilot.rounds.length >= (found.pilot?.rounds.length ?? 0))
            found.pilot = pilot;
          if (report.done < report.total && performance.now() - drawn < REDRAW_MS) return;
          drawn = performance.now();
          update();
        };
        const resume = found.report?.result;
        if (resume?.complete) continue;
        const experiment = experiments[i] as FailureRateOptions;
        await lab.failureRates({ ...experiment, resume, jobs, onProgress, signal });
      }
    }
    simulate().catch((error) => signal.aborted || update({ error }));
    return () => {
      controller.abort();
      update({ error: undefined });
    };
  }, [store, paused]);
  if (error) throw error;

  const results = findings.map(({ report }) => report?.result);
  const complete = results.every((result) => result?.complete);
  const stage: Stage = complete ? 'complete' : paused ? 'paused' : 'running';
  const sumOf = (term: (report: FailureRateProgress) => number) =>
    findings.reduce((sum, { report }) => sum + (report ? term(report) : 0), 0);
  const decodings = sumOf(({ result }) => result.points.reduce((n, p) => n + p.decodings, 0));
  const active = findings.find(({ report }) => !report?.result.complete)?.report;
  const { workers = 0, secondsLeft = Number.POSITIVE_INFINITY } = active ?? {};
  const alone = experiments.length === 1 && Number.isFinite(secondsLeft);
  const words = {
    complete: `All ${count(decodings)} decodings done`,
    paused: `Paused after ${plural(decodings, 'decoding')}`,
    running: `${plural(decodings, 'decoding')} so far${workers ? `, in ${plural(workers, 'worker')}` : ''}${alone ? `, and about ${roughly(Math.ceil(secondsLeft))} s to go` : ''}`,
  };

  const status = (
    <div class="progress">
      <progress
        max={experiments.length}
        value={sumOf(({ done, total }) => done / total)}
        aria-label="The simulation’s progress"
      />
      <span class="note">{words[stage]}</span>
      <button
        type="button"
        class={complete ? 'later' : ''}
        onClick={() => update({ paused: !paused })}
      >
        {paused ? 'Resume' : 'Pause the simulation'}
      </button>
    </div>
  );
  return { results, pilots: findings.map(({ pilot }) => pilot), decodings, stage, status };
}

/** The counts as a table. `replay` links to the decoding of a failed trial, if there can be one. */
export function Counts({
  heading,
  points,
  replay,
}: {
  heading: string;
  points: Placed[];
  replay?(point: Placed): Changes;
}) {
  return (
    <table class="table counts">
      <thead>
        <tr>
          <th>{heading}</th>
          <th class="numeric">Failed</th>
          <th class="numeric">Tried</th>
        </tr>
      </thead>
      <tbody>
        {points.map((point) => (
          <tr key={point.x}>
            <th>{count(point.x)}</th>
            <td class="numeric">
              {replay && point.failures > 0 ? (
                <PageLink
                  to="decoding/real"
                  showing={replay(point)}
                  title="Watch one of these failures"
                >
                  {count(point.failures)}
                </PageLink>
              ) : (
                count(point.failures)
              )}
            </td>
            <td class="numeric">{count(point.trials)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
