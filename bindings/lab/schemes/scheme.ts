/** The earlier schemes on raw bytes. They are for study: variable-time, and nothing is wiped. */

import type { LabWasm } from '../../generated/lab.ts';
import type { Encapsulation, Sizes } from '../../kem/raw-kem.ts';
import { type Bytes, type BytesLike, checkBytes, withRandomBytes } from '../../runtime/bytes.ts';
import { checkChoice, checkOptions } from '../../runtime/options.ts';
import { compileDecoder, DECODER_OPTIONS, type DecoderOptions } from '../decoding/catalogue.ts';
import type { ScheduleStep } from '../decoding/schedule.ts';
import { EARLY_PARAMETERS, type Line, maskedThreshold } from '../decoding/thresholds.ts';
import { encodedBytes, readDense } from '../ring/polynomials.ts';
import { type Construction, createAlgebra, type Fields, join, type Layout } from './algebra.ts';
import { bike1Cca, bike2Cca, bike41, bike42 } from './cca.ts';
import { bike1, bike1Cpa, bike2, bike3 } from './cpa.ts';
import { hasNoise, parametersOf, SCHEMES, type SchemeName, type SchemeParameters } from './sets.ts';
import { SEED_BYTES } from './streams.ts';

/** Any of the lab's decoders, in place of the scheme's own. The scheme sets u. */
export type SchemeOptions = Omit<DecoderOptions, 'u'>;

export interface Scheme extends Readonly<SchemeParameters> {
  readonly name: SchemeName;
  /** In bytes. `random` is what key generation and encapsulation each ask for. */
  readonly sizes: Sizes & { readonly random: number };
  keygen(random?: BytesLike): { publicKey: Bytes; secretKey: Bytes };
  encapsulate(publicKey: BytesLike, random?: BytesLike): Encapsulation;
  /** @throws {@link BikeError} `DECODING_FAILED`, in the schemes without implicit rejection. */
  decapsulate(ciphertext: BytesLike, secretKey: BytesLike): Bytes;
}

function constructionOf({ family, version }: SchemeParameters): Construction {
  return {
    'BIKE-1': bike1,
    'BIKE-2': bike2,
    'BIKE-3': bike3,
    'BIKE-1-CPA': bike1Cpa,
    'BIKE-2-CPA': bike2,
    'BIKE-3-CPA': bike3,
    'BIKE-1-CCA': bike1Cca,
    'BIKE-2-CCA': bike2Cca,
    BIKE: version === '4.1' ? bike41 : bike42,
  }[family] as Construction;
}

/**
 * liboqs 0.2.0's decoder: ten Black-Gray iterations, begun afresh with ever fewer gray positions.
 * Its fifth attempt, which has none either, would only repeat the fourth.
 */
function blackGrayWithRestarts(threshold: number, line: Line): ScheduleStep[] {
  return [3, 2, 1, 0].flatMap((gap, attempt) =>
    Array.from({ length: 10 }, (_, i): ScheduleStep[] => {
      const restart = attempt > 0 && i === 0;
      return [
        { kind: 'mark', threshold: { rule: 'line', ...line, round: 'up' }, gap, restart },
        { kind: 'black', threshold },
        { kind: 'gray', threshold },
      ];
    }).flat(),
  );
}

/** The decoder that the scheme's own code used. */
function ownDecoder(wasm: LabWasm, { family, version, level, d }: SchemeParameters): SchemeOptions {
  // liboqs never had these two, so theirs is that of round 2's reference code.
  if (family === 'BIKE-2-CPA' || family === 'BIKE-3-CPA') return { decoder: 'one-round' };
  if (version !== 'round 1' && version !== 'round 2') return { decoder: 'bgf' };
  const { slope, intercept } = EARLY_PARAMETERS[d] as Line;
  if (version === 'round 1')
    return { decoder: blackGrayWithRestarts(maskedThreshold(wasm, d), { slope, intercept }) };
  const thresholds = { rule: 'line', slope, intercept } as const;
  return { decoder: 'bgf', iterations: level === 1 ? 5 : 6, thresholds };
}

function chooseDecoder(wasm: LabWasm, set: SchemeParameters, options: SchemeOptions) {
  const known = DECODER_OPTIONS.filter((option) => option !== 'u');
  checkOptions('scheme', options, known);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const decoder: DecoderOptions = {
    ...(options.decoder === undefined && ownDecoder(wasm, set)),
    ...Object.fromEntries(given),
    u: hasNoise(set.family) ? set.t / 2 : 0,
  };
  const { steps, u } = compileDecoder(wasm, set, decoder);
  return { decoder: steps, u };
}

export function createScheme(wasm: LabWasm, name: SchemeName, options: SchemeOptions = {}): Scheme {
  const set = parametersOf(checkChoice('name', name, SCHEMES));
  const algebra = createAlgebra(wasm, set, chooseDecoder(wasm, set, options));
  const parts = constructionOf(set);
  const lengths = { polynomial: encodedBytes(set.r), seed: SEED_BYTES, lists: 8 * set.d };
  const lengthOf = (layout: Layout) =>
    Object.values(layout).reduce((sum, kind) => sum + lengths[kind], 0);

  function cut(which: 'publicKey' | 'secretKey' | 'ciphertext', value: BytesLike): Fields<Layout> {
    const bytes = checkBytes(which, value, [lengthOf(parts[which])]);
    let end = 0;
    const fields = Object.entries(parts[which]).map(([field, kind]) => {
      end += lengths[kind];
      const part = new Uint8Array(bytes.subarray(end - lengths[kind], end));
      return [field, kind === 'polynomial' ? readDense(`${field} of ${which}`, part, set.r) : part];
    });
    return Object.fromEntries(fields);
  }

  function withSeeds<T>(random: BytesLike | undefined, use: (seeds: Uint8Array[]) => T): T {
    const length = parts.seeds * SEED_BYTES;
    const split = (bytes: Uint8Array) =>
      use(
        Array.from({ length: parts.seeds }, (_, i) =>
          bytes.subarray(i * SEED_BYTES, (i + 1) * SEED_BYTES),
        ),
      );
    if (random === undefined) return withRandomBytes(length, split);
    return split(new Uint8Array(checkBytes('random', random, [length])));
  }

  return {
    name,
    ...set,
    sizes: {
      publicKey: lengthOf(parts.publicKey),
      secretKey: lengthOf(parts.secretKey),
      ciphertext: lengthOf(parts.ciphertext),
      sharedSecret: SEED_BYTES,
      random: parts.seeds * SEED_BYTES,
    },
    keygen: (random) =>
      withSeeds(random, (seeds) => {
        const fields = parts.keygen(algebra, ...seeds);
        return {
          publicKey: join(parts.publicKey, fields),
          secretKey: join(parts.secretKey, fields),
        };
      }),
    encapsulate: (publicKey, random) =>
      withSeeds(random, (seeds) => {
        const fields = parts.encapsulate(algebra, cut('publicKey', publicKey), ...seeds);
        return {
          ciphertext: join(parts.ciphertext, fields),
          sharedSecret: fields.sharedSecret as Bytes,
        };
      }),
    decapsulate: (ciphertext, secretKey) =>
      parts.decapsulate(
        algebra,
        cut('ciphertext', ciphertext),
        cut('secretKey', secretKey),
      ) as Bytes,
  };
}
