/** The step of the clock in milliseconds. Browsers keep it as coarse as one. */
export function measureClockStep(): number {
  const steps = Array.from({ length: 10 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  return Math.min(...steps);
}

/** A batch lasts many ticks, but no longer: a short one is more often left undisturbed. */
const TICKS = 15;
const MAX_BATCH_MS = 15;
let batchMs: number | undefined;

export const ROUNDS = 12;

/** The mean milliseconds of one call, over one batch. */
export function timeBatch(call: () => unknown): number {
  batchMs ??= Math.min(MAX_BATCH_MS, TICKS * measureClockStep());
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    call();
    const elapsed = performance.now() - start;
    if (elapsed >= batchMs) return elapsed / calls;
  }
}

/** The best of several batches of each call. Other tasks run between batches. */
export async function timeAll<Name extends string>(calls: Record<Name, () => unknown>) {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(calls) as Name[]) {
      await new Promise((resume) => setTimeout(resume));
      best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, timeBatch(calls[name]));
    }
  }
  return best;
}
