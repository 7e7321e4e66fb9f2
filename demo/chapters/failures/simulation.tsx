/** A failure-rate simulation that runs while its page is open, and the marks that show it. */
import { dot, ruleX } from '@observablehq/plot';
import type {
  FailureRateOptions,
  FailureRatePoint,
  FailureRateProgress,
  FailureRates,
  Lab,
} from 'bike-wasm/lab';
import { useEffect } from 'preact/hooks';
import type { Changes } from '../../shell/address.ts';
import { PageLink } from '../../shell/page-link.tsx';
import { count, plural, roughly } from '../../ui/format.ts';
import { keptStore, useStore } from '../../ui/store.ts';
import './failures.css';

/** Charts are redrawn no more often than this. */
const REDRAW_MS = 250;

/** One core is left to the page. */
const jobs = Math.max(1, navigator.hardwareConcurrency - 1);

interface Run {
  /** The latest of each experiment. It is filled in place, more often than the page is redrawn. */
  reports: FailureRateProgress[];
  paused?: boolean;
  error?: unknown;
}

/**
 * Runs the experiments one after another. What is counted is kept through a pause, another choice
 * of experiments and a visit to other pages, and the run then goes on from there.
 */
export function useSimulation(lab: Lab, experiments: FailureRateOptions[]) {
  const store = keptStore<Run>(JSON.stringify(experiments), { reports: [] });
  const { reports, paused = false, error } = useStore(store);
  const update = (changes?: Partial<Run>) => store.set({ ...store.get(), ...changes });

  useEffect(() => {
    if (paused) return;
    const controller = new AbortController();
    const { signal } = controller;
    let drawn = 0;
    async function simulate() {
      for (const [i, experiment] of experiments.entries()) {
        const onProgress = (report: FailureRateProgress) => {
          if (signal.aborted) return;
          reports[i] = report;
          if (report.done < report.total && performance.now() - drawn < REDRAW_MS) return;
          drawn = performance.now();
          update();
        };
        const resume = reports[i]?.result;
        if (!resume?.complete)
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
  const results: FailureRates[] = reports.map(({ result }) => result);
  const complete =
    results.length === experiments.length && results.every((result) => result.complete);
  const done = reports.reduce((sum, report) => sum + report.done, 0);
  const total = experiments
    .flatMap(({ trials = 0 }) => trials)
    .reduce((sum, trials) => sum + trials, 0);
  const { workers = 0, trialsPerSecond = 0 } = reports.at(-1) ?? {};
  const pace = `, ${roughly(trialsPerSecond)} a second${workers ? ` in ${plural(workers, 'worker')}` : ''}`;

  const status = (
    <div class="progress">
      <progress max={total} value={done} aria-label="Decodings done" />
      <span class="note">
        {complete
          ? `All ${count(total)} decodings done`
          : `${count(done)} of ${count(total)} decodings${paused ? '' : pace}`}
      </span>
      <button
        type="button"
        class={complete ? 'later' : ''}
        onClick={() => update({ paused: !paused })}
      >
        {paused ? 'Resume' : 'Pause the simulation'}
      </button>
    </div>
  );
  return { results, done, paused, running: !complete && !paused, status };
}

export type Placed = FailureRatePoint & { x: number };

/** Rates with their intervals. Where nothing has failed there is only a bound, drawn hollow. */
export function rateMarks(points: Placed[], floor: number, radius = 5) {
  const begun = points.filter(({ trials }) => trials > 0);
  const bound = ({ interval }: Placed) => interval[1];
  return [
    ruleX(begun, {
      x: 'x',
      y1: ({ interval }) => Math.max(interval[0], floor),
      y2: bound,
      stroke: 'var(--blue)',
      strokeWidth: 2,
      strokeOpacity: 0.6,
    }),
    dot(
      begun.filter(({ failures }) => failures > 0),
      { x: 'x', y: 'rate', fill: 'var(--blue)', r: radius },
    ),
    dot(
      begun.filter(({ failures }) => failures === 0),
      {
        x: 'x',
        y: bound,
        stroke: 'var(--blue)',
        fill: 'var(--surface)',
        strokeWidth: 2,
        r: radius,
      },
    ),
  ];
}

export const RATE_LEGEND: [string, string][] = [
  ['blue dot', 'Measured, with its 95% interval'],
  ['blue ring', 'No failure yet: an upper bound'],
];

export const oneIn = (rate: number) => (rate > 0.99 ? 'always' : `1 in ${roughly(1 / rate)}`);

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
