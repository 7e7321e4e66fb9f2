/** A simulation's progress, on standard error: one live line in a terminal, and a few in a log. */
import type { FailureRateProgress } from 'bike-wasm/lab';
import { grouped } from './print.ts';

const LOG_MILLISECONDS = 30_000;

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 200_000
    ? `${(seconds / 3600).toFixed(1)} h`
    : `${grouped(seconds / 86_400)} days`;
}

function describe(progress: FailureRateProgress): string {
  const { done, total, result, trialsPerSecond, secondsLeft, climbs } = progress;
  const left = trialsPerSecond > 0 ? `, ${duration(secondsLeft)} left` : '';
  if (result.experiment.method === 'splitting') {
    const under = climbs.slice(0, 1).map(({ r, run, estimate }) => {
      const name = run === 'pilot' ? run : `run ${run}`;
      return `; ${name} at r = ${r} is at 2^${Math.round(Math.log2(estimate))}`;
    });
    // A run costs more the larger its r, so the first ones say little of the time left.
    const sampled = result.points.every(({ trials }) => trials > 0);
    return `${done} of ${total} runs${sampled ? left : ''}${under}`;
  }
  const failures = result.points.reduce((sum, point) => sum + point.failures, 0);
  const share = `${Math.floor((100 * done) / Math.max(total, 1))}% of ${grouped(total)} trials`;
  const pace = trialsPerSecond > 0 ? `, ${grouped(trialsPerSecond)}/s` : '';
  return `${share}, ${grouped(failures)} failed${pace}${left}`;
}

export function progressLine() {
  const { stderr } = process;
  let logged = performance.now();
  function clear(): void {
    if (!stderr.isTTY) return;
    stderr.cursorTo(0);
    stderr.clearLine(0);
  }
  function show(progress: FailureRateProgress): void {
    if (stderr.isTTY) {
      clear();
      stderr.write(describe(progress).slice(0, (stderr.columns || 80) - 1));
    } else if (performance.now() - logged >= LOG_MILLISECONDS) {
      logged = performance.now();
      stderr.write(`${describe(progress)}\n`);
    }
  }
  return { show, clear };
}
