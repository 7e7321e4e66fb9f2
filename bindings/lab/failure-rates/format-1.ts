/** Opens results of format 1, which stored a hash of the decoder's steps and not the steps. */
import type { LabWasm } from '../../generated/lab.ts';
import { compileDecoder, type DecoderOptions } from '../decoding/catalogue.ts';
import { SETTINGS } from '../decoding/settings.ts';
import type { Threshold } from '../decoding/thresholds.ts';
import { fingerprint } from './describe.ts';
import { type Experiment, type FailureRates, FORMAT, type PointRecord } from './results.ts';

/** The release that wrote format 1 chose a published line by d alone. */
const LEVEL_OF_D: Record<number, number> = { 71: 1, 103: 3, 137: 5 };
const ONE_ROUND_D = [67, 71, 99, 103, 133, 137];
const RULE_OF_DECODER: Record<string, string> = {
  'bit-flipping': 'the highest counter',
  backflip: 'countdown threshold',
  'step-by-step': 'binomial threshold',
  d1: "Gallager's thresholds",
  d2: "Gallager's thresholds",
};

function ruleThatRan({ decoder, thresholds, d }: Experiment): string {
  if (typeof decoder !== 'string' || thresholds !== undefined) return 'thresholds as given';
  const line =
    decoder === 'one-round'
      ? ONE_ROUND_D.includes(d) && "One-Round's line"
      : LEVEL_OF_D[d] && `level ${LEVEL_OF_D[d]}'s line`;
  return RULE_OF_DECODER[decoder] ?? (line || 'binomial threshold');
}

/** Adds what format 2 requires. The caller checks the outcome. */
export function fromFormat1(stored: FailureRates): FailureRates {
  const { experiment, points } = stored;
  const { overlap, decoder, thresholds, maskedThreshold, d } = experiment;
  // At an even d, BIKE-Flip's floor was lower than today's, though its steps read the same. A mark
  // on their hash keeps such counts from being added to new ones.
  const eased = JSON.stringify([decoder, thresholds, maskedThreshold]).includes('bike-flip');
  const upgrade = (point: FailureRates['points'][number]) => ({
    ...point,
    ...(overlap !== undefined && { overlap }),
    ...(eased && d % 2 === 0 && { schedule: `${point?.schedule}, lower floor` }),
  });
  return {
    ...stored,
    format: FORMAT,
    experiment: { ...experiment, method: 'direct', rule: ruleThatRan(experiment) },
    keepFailures: 8,
    points: points.map(upgrade),
  };
}

/** The default threshold then, given today's for a level: a line as it is, and else binomial. */
function thresholdThen(today: Threshold): Threshold {
  const f = typeof today === 'object' && today.rule === 'bike-flip' ? today.line : today;
  return typeof f === 'object' && 'slope' in f ? { rule: 'line', ...f } : { rule: 'binomial' };
}

/** The decoder that made a point of format 1, and its options today, unless none give it. */
export function decoderThatRan(wasm: LabWasm, experiment: Experiment, point: PointRecord) {
  const { decoder, d, t } = experiment;
  const code = { r: point.r, d, t, levelD: true };
  const given = SETTINGS.filter((name) => name in experiment).map((name) => [
    name,
    experiment[name],
  ]);
  const settings: DecoderOptions = { decoder, ...Object.fromEntries(given) };
  const isOneOf = (...names: string[]) => names.some((name) => name === decoder);
  if (isOneOf('b', 'bg', 'bgb', 'bgf', 'bike-flip', 'one-round')) {
    const [first] = compileDecoder(wasm, code, { decoder }).steps;
    settings.thresholds ??= thresholdThen(first?.threshold as Threshold);
  }
  if (isOneOf('bg', 'bgb', 'bgf')) settings.gap ??= Math.min(Math.ceil(d / 24), 3);
  const { steps } = compileDecoder(wasm, code, settings);
  return fingerprint(steps) === point.schedule ? { settings, steps } : undefined;
}
