/** Reads a decoder of the user's own from a file. */
import { BikeError, type Lab, type ScheduleStep } from 'bike-wasm/lab';
import { Failure, REFUSED } from './failure.ts';
import { readJson } from './files.ts';

/** A step is sound or not whatever the code, so a fault found with this one is the file's. */
const ANY_CODE = { r: 12323, d: 71, t: 134 };

export function readSchedule(lab: Lab, path: string): ScheduleStep[] {
  function check(place: string, decoder: ScheduleStep[]): void {
    try {
      lab.schedule({ ...ANY_CODE, decoder });
    } catch (error) {
      throw error instanceof BikeError ? new Failure(REFUSED, `${place}: ${error.message}`) : error;
    }
  }
  const steps = readJson<ScheduleStep[]>(path);
  if (!Array.isArray(steps)) {
    const example = '[{"kind": "flip", "threshold": 40}]';
    throw new Failure(REFUSED, `${path} must hold a list of steps, such as ${example}`);
  }
  for (const [i, step] of steps.entries()) check(`${path}, step ${i + 1}`, [step]);
  check(path, steps);
  return steps;
}
