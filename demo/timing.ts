/** Browsers' clocks tick as slowly as once a millisecond, so a batch must last several. */
const BATCH_MS = 8;

/** The mean milliseconds of one call, over one batch. */
export function timeBatch(call: () => unknown): number {
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    call();
    const elapsed = performance.now() - start;
    if (elapsed >= BATCH_MS) return elapsed / calls;
  }
}

/** The best of a few batches of each call. Other tasks run between batches. */
export async function timeAll<Name extends string>(calls: Record<Name, () => unknown>) {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < 3; round++) {
    for (const name of Object.keys(calls) as Name[]) {
      await new Promise((resume) => setTimeout(resume));
      best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, timeBatch(calls[name]));
    }
  }
  return best;
}
