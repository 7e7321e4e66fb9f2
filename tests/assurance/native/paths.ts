// Calls that take each path through the KEM. The bytes of the inputs may steer only these verdicts:
//
//   a word is discarded    5.2's key generation, once for each word drawn    on secret bytes
//   padding is set         encapsulation and decapsulation                   on public bytes
//   the weight is even     encapsulation, unless padding was set             on public bytes
//
// Whether an imported key is sound steers nothing: it only shows in the status.
import {
  BIKE_LAYOUT_LIBOQS,
  BIKE_LAYOUT_REFERENCE,
  BIKE_LAYOUT_V5_2,
  BIKE_MAX_BATCH,
  BIKE_V5_1,
  BIKE_V5_2,
} from '../../../bindings/generated/kem.ts';
import { concat, modelKem } from '../../model/kem.ts';
import { seedFor, withBitFlipped } from '../../support/bytes.ts';
import { discardingSeeds } from '../../support/keys.ts';
import { type Call, record } from './calls.ts';

const ABI = {
  '5.1': { version: BIKE_V5_1, layouts: [BIKE_LAYOUT_LIBOQS, BIKE_LAYOUT_REFERENCE] },
  '5.2': { version: BIKE_V5_2, layouts: [BIKE_LAYOUT_V5_2] },
};
const SHA3_256_RATE = 136;

/** Under 5.2 the first seed has a word discarded, so that every batch takes that verdict both ways. */
function keygen(set, count: number) {
  const { d, sampleKey } = modelKem(set.level, set.version);
  const others = Array.from({ length: count - 1 }, (_, i) => seedFor(`batch ${i}`, 64));
  const seeds = [discardingSeeds(set.level)[0], ...others];
  const words = seeds.reduce(
    (sum, seed) => sum + 2 * d + sampleKey(seed).stream.discarded.length,
    0,
  );
  return record(
    'bike_keygen',
    { level: set.level, version: ABI[set.version].version, count, seeds: concat(...seeds) },
    { secret: set.version === '5.2' ? words : 0 },
  );
}

const hash = (length: number) =>
  record('bike_sha3_256', { length, message: seedFor('hashed', length) }).call;

/** Every export at one parameter set, with every verdict both ways. */
export function pathsOf(set): Call[] {
  const calls: Call[] = [];
  const { level } = set;
  const { version, layouts } = ABI[set.version];
  function call(name: string, values = {}, verdicts = {}) {
    const made = record(name, { level, version, ...values }, verdicts);
    calls.push(made.call);
    return made;
  }
  const padded = (bytes: Uint8Array) => withBitFlipped(bytes, modelKem(level).r);

  for (const kind of ['public_key', 'ciphertext', 'working_key']) call(`bike_${kind}_bytes`);
  const key = keygen(set, 1).keys;
  calls.push(keygen(set, 2).call, hash(2 * SHA3_256_RATE + 1));
  const { public_key } = call('bike_public_key', { key });

  const message = seedFor('m', 32);
  const { ciphertext } = call('bike_encapsulate', { public_key, message }, { public: 2 });
  call('bike_encapsulate', { public_key: withBitFlipped(public_key, 0), message }, { public: 2 });
  call('bike_encapsulate', { public_key: padded(public_key), message }, { public: 1 });
  call('bike_decapsulate', { ciphertext, key }, { public: 1 });
  call('bike_decapsulate', { ciphertext: padded(ciphertext), key }, { public: 1 });

  for (const layout of layouts) {
    call('bike_stored_key_bytes', { layout });
    call('bike_import_key', { layout, stored: call('bike_export_key', { layout, key }).stored });
  }
  return calls;
}

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** Key generation at each size of batch up to `most`, but for the size that `pathsOf` has. */
export const batchesOf = (set, most = BIKE_MAX_BATCH) =>
  [1, ...range(3, most)].map((count) => keygen(set, count).call);

/** Hashes that end at each place of a first and a second block, and the longest one. */
export const hashes = () => [...range(0, 2 * SHA3_256_RATE), 65_536].map(hash);
