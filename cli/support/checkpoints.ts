/** Saves a simulation's result as it grows. */
import type { FailureRates } from 'bike-wasm/lab';
import type { OutputFile } from './output-file.ts';
import { toJson } from './print.ts';

/** Saves the first result, and then one every `seconds`. `stop` is called if a save fails. */
export function checkpoints(file: OutputFile, seconds: number, stop: (error: unknown) => void) {
  let latest: FailureRates | undefined;
  let saving = Promise.resolve();
  let due = 0;
  return {
    note(result: FailureRates): void {
      latest = result;
      if (performance.now() < due) return;
      // One save at a time, so that a slow one cannot land on top of a later one.
      due = Number.POSITIVE_INFINITY;
      saving = file.replace(toJson(result));
      saving.then(() => {
        due = performance.now() + 1000 * seconds;
      }, stop);
    },

    /** Saves the last result, however the run ended. */
    async finish(): Promise<void> {
      await saving;
      if (latest) await file.replace(toJson(latest));
    },
  };
}
