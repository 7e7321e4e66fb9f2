/** Says what an experiment measured, for messages, tables and plots. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { DecoderOptions } from '../decoding/catalogue.ts';
import { SETTINGS } from '../decoding/settings.ts';
import type { Experiment } from './results.ts';

/** A hash of what some ASCII JSON says, such as a schedule, whatever the order of its keys. */
export function fingerprint(json: unknown): string {
  const text = JSON.stringify(json, (_, value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return bytesToHex(sha256(Uint8Array.from(text, (letter) => letter.charCodeAt(0)))).slice(0, 16);
}

/** Such as "gap 2, iterations 6". */
export const describeSettings = (options: DecoderOptions) =>
  SETTINGS.filter((name) => options[name] !== undefined)
    .map((name) => `${name} ${JSON.stringify(options[name])}`)
    .join(', ');

/** Such as "bgf (iterations 6), 8 steps [exact threshold, at least 8; gap 3]". */
export function describeDecoder(experiment: Experiment): string {
  const { decoder, steps, rule } = experiment;
  const name =
    typeof decoder === 'string'
      ? decoder
      : `a custom schedule with the hash ${fingerprint(decoder)}`;
  const settings = describeSettings(experiment);
  return `${name}${settings && ` (${settings})`}, ${steps} steps [${rule}]`;
}

/** Better words for some settings. Any other is shown by its name and value. */
const PHRASES: Record<string, (experiment: Experiment) => string> = {
  method: ({ method }) => (method === 'direct' ? '' : `by ${method}`),
  u: ({ u }) => `noise of weight ${u}`,
  run: ({ run }) => `weak keys: h0 has a run of ${run}`,
  weak: ({ weak }) => `weak keys of type ${weak}`,
  filter: ({ filter }) => `keys that pass the filter at ${filter}`,
  h0: ({ h0, h1 }) => `a fixed key with the hash ${fingerprint([h0, h1])}`,
  h1: () => '',
  near: ({ near }) => `errors near a ${near === '2n' ? 'sum of two near-codewords' : near}`,
};

/** One line that names every setting of an experiment, so that no two experiments read alike. */
export function describeExperiment(experiment: Experiment): string {
  const { decoder, rule, steps, d, t, seed, ...rest } = experiment;
  const others = Object.entries(rest)
    .filter(([name, value]) => value !== undefined && !SETTINGS.some((tuning) => tuning === name))
    .map(([name, value]) => PHRASES[name]?.(experiment) ?? `${name} ${JSON.stringify(value)}`);
  const code = `d = ${d}, t = ${t}, seed ${seed}`;
  return [describeDecoder(experiment), code, ...others].filter(Boolean).join('; ');
}
