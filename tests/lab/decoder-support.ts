import { PARAMS } from '../model/params.ts';
import { decode, encode, multiplySparse, toPositions } from '../model/ring.ts';
import { lab } from './support.ts';

/** Arpin, Billingsley, Hast, Lau, Perlner and Robinson: A Study of Error Floor Behavior in QC-MDPC Codes. */
export const ARPIN = {
  d: 15,
  t: 18,
  filter: 3,
  iterations: 7,
  thresholds: { rule: 'exact', minimum: 1 },
  maskedThreshold: 8,
} as const;

/** Runs the lab's decoder of a version, with its defaults, on what the KEM would decode. */
export function decodeCiphertext(
  { level, version },
  secretKey: Uint8Array,
  ciphertext: Uint8Array,
) {
  const { r, d } = PARAMS[level];
  const bytes = Math.ceil(r / 8);
  const halves = secretKey.subarray(version === '5.1' ? 8 * d : 0);
  const [h0, h1] = [0, bytes].map((at) => toPositions(decode(halves.subarray(at, at + bytes))));
  const syndrome = encode(r, multiplySparse(r, decode(ciphertext.subarray(0, bytes)), h0));
  return lab.decode({ r, h0, h1, syndrome, decoder: version === '5.1' ? 'bgf' : 'bike-flip' });
}
