/** The words for things, which messages and the command line share. */
import { SETTINGS } from '../decoding/settings.ts';
import type { Experiment } from './results.ts';

export const RESUMED = 'the result to resume';

/** Such as "bgf (iterations 6), 8 steps". */
export function describeDecoder(experiment: Experiment): string {
  const settings = SETTINGS.filter((name) => experiment[name] !== undefined).map(
    (name) => `${name} ${JSON.stringify(experiment[name])}`,
  );
  const name = typeof experiment.decoder === 'string' ? experiment.decoder : 'a custom schedule';
  return `${name}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}, ${experiment.steps} steps`;
}
