/** Says what an experiment measured, for messages, tables and plots. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ScheduleStep } from '../decoding/schedule.ts';
import { SETTINGS } from '../decoding/settings.ts';
import type { Experiment } from './results.ts';

/** A hash of what the steps say, whatever the order of their keys. */
export function fingerprint(steps: readonly ScheduleStep[]): string {
  const text = JSON.stringify(steps, (_, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16);
}

/** Such as "bgf (iterations 6), 8 steps". */
export function describeDecoder(experiment: Experiment): string {
  const settings = SETTINGS.filter((name) => experiment[name] !== undefined).map(
    (name) => `${name} ${JSON.stringify(experiment[name])}`,
  );
  const name = typeof experiment.decoder === 'string' ? experiment.decoder : 'a custom schedule';
  return `${name}${settings.length > 0 ? ` (${settings.join(', ')})` : ''}, ${experiment.steps} steps`;
}

/** Better words for some settings. Any other is shown by its name and value. */
const PHRASES: Record<string, (value: unknown) => string> = {
  run: (length) => `weak keys: h0 has a run of ${length}`,
  near: (word) => `errors near a ${word}`,
};

/**
 * One line that names every setting of an experiment, so that no two experiments read alike.
 *
 * @example
 * describeExperiment(result.experiment); // 'bgf (gap 2), 7 steps; d = 71, t = 134, seed 0'
 */
export function describeExperiment(experiment: Experiment): string {
  const { decoder, steps, d, t, seed, ...rest } = experiment;
  const others = Object.entries(rest)
    .filter(([name, value]) => value !== undefined && !SETTINGS.some((tuning) => tuning === name))
    .map(([name, value]) => PHRASES[name]?.(value) ?? `${name} ${JSON.stringify(value)}`);
  const schedule = typeof decoder === 'string' ? '' : ` with the hash ${fingerprint(decoder)}`;
  const code = `d = ${d}, t = ${t}, seed ${seed}`;
  return [describeDecoder(experiment) + schedule, code, ...others].join('; ');
}
