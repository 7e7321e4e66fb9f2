// The outside cases of versions 5.1 and 5.2 that a seed rebuilds.
//
// outside-answers.json holds their seeds and the fingerprints of their answers. Those of 5.1 are the
// answers of awslabs/bike-kem f150a1c and liboqs 0.16.0, with awslabs's decoder traces. Those of 5.2
// come from a separate Python model. tests/kem/vectors.extra.ts derives each fingerprint again.
import { createDrbg } from '../../cli/kat/drbg.ts';
import { standardSeeds } from '../../cli/kat/records.ts';
import { PARAMS } from '../model/params.ts';
import { fromHex, withBitFlipped } from './bytes.ts';
import ANSWERS from './outside-answers.json' with { type: 'json' };

/**
 * - `exchanges` covers the keys, ciphertext and secret of each of `exchangeInputs`.
 * - `decodings` covers their decoder traces and error positions.
 * - `forgeries` covers each of `forgedCiphertexts` with its secret, under the key of `keySeed`.
 */
export const outsideAnswers = ({ level, version }) => ANSWERS[version][level];

/** NIST's counts 0 and 1, and for 5.2 a seed on which the key sampler discards a word. */
export function exchangeInputs(set) {
  const { discardingSeed } = outsideAnswers(set);
  const seeds = [...standardSeeds(2), ...(discardingSeed ? [fromHex(discardingSeed)] : [])];
  return seeds.map((seed) => {
    const request = createDrbg(seed);
    return { seed: request(64), message: request(64).slice(0, 32) };
  });
}

/** An honest ciphertext and four forgeries, by their names in the vectors. */
export function forgedCiphertexts(set, honest: Uint8Array) {
  const [inC0, inC1] = outsideAnswers(set).flippedBits;
  const { r } = PARAMS[set.level];
  const ones = new Uint8Array(honest.length).fill(0xff);
  ones[r >> 3] = (1 << (r % 8)) - 1;
  return {
    valid: honest,
    'c0-bit-flipped': withBitFlipped(honest, inC0),
    'c1-bit-flipped': withBitFlipped(honest, inC1),
    'all-zero': new Uint8Array(honest.length),
    'all-ones-zero-padding': ones,
  };
}
