// The shipped binaries, through the public calls, must reveal the same whatever the secrets.
import { describe, expect, test } from 'vitest';
import { modelKem } from '../model/kem.ts';
import { loadExposed, readBinary } from '../support/binaries.ts';
import { seedFor, withBitFlipped } from '../support/bytes.ts';
import { effort } from '../support/effort.ts';
import { awkwardKeys, brokenLiboqsKeys, discardingSeeds } from '../support/keys.ts';
import { BACKENDS, SETS } from '../support/sets.ts';
import { instrument } from './tracer/instrument.ts';
import { Tracer } from './tracer/tracer.ts';

const binaries = [];
for (const backend of BACKENDS) {
  const { bytes, sites } = instrument(readBinary(backend));
  async function instantiate() {
    const { exports, load } = await loadExposed(bytes);
    return { exports, load, tracer: new Tracer(exports, sites) };
  }
  binaries.push({ backend, instantiate, ...(await instantiate()) });
}

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));

/** Secrets that take the sampler down each of its paths, and the extremes. */
function samplerSeeds(length: number, streamOf) {
  function search(wantsDuplicate: boolean) {
    for (let i = 0; ; i++) {
      const seed = seedFor(`sampler ${i}`, length);
      const { duplicates, discarded } = streamOf(seed);
      if (duplicates > 0 === wantsDuplicate && discarded.length === 0) return seed;
    }
  }
  return {
    'no duplicate': search(false),
    'a duplicate': search(true),
    // A message may be all zeros, but a key's seed may not.
    lowest: new Uint8Array(length).with(0, length === 64 ? 1 : 0),
    ones: new Uint8Array(length).fill(255),
  };
}

describe.each(SETS)('$version level $level', (set) => {
  const model = modelKem(set.level, set.version);
  const seeds = samplerSeeds(64, (seed) => model.sampleKey(seed).stream);
  const ordinary = model.keygen(seeds['no duplicate']);
  const keys = { ordinary, ...awkwardKeys(set) };
  const shortLayout = set.version === '5.1' ? 'reference' : '5.2';

  // Levels are run-time values of the same code, so the short form has the fallback at one level.
  const chosen = binaries.filter(
    ({ backend }) => backend !== 'scalar' || set.level <= effort(1, 5),
  );

  describe.each(chosen)('on $backend', async ({ instantiate, load, tracer }) => {
    const kem = await load(set);
    const leaks = (secrets, call) =>
      tracer.leaks(mapValues(secrets, (secret) => () => call(secret)));
    const importKey = (key) => kem.importSecretKey(model.store(key), { reusable: true });

    test('keygen', () => {
      expect(leaks(seeds, (seed) => kem.keygen({ seed }))).toEqual([]);
    });

    test('the first exchange of an instance, which fills its tables', async () => {
      const traces = [];
      for (const seed of [seeds['no duplicate'], seeds['a duplicate']]) {
        const fresh = await instantiate();
        const kem = await fresh.load(set);
        const exchange = () => {
          const { publicKey, secretKey } = kem.keygen({ seed });
          const { ciphertext } = kem.encapsulateForTesting(publicKey, seed.subarray(16, 48));
          kem.decapsulate(ciphertext, secretKey);
        };
        traces.push(fresh.tracer.trace(exchange));
      }
      expect(traces[0].flow.count).toBeGreaterThan(0);
      expect(traces[1]).toEqual(traces[0]);
    });

    test('keygenBatch', () => {
      const [a, b, c, d] = Object.values(seeds);
      const batch = (seeds) => () => kem.keygenBatch(3, { seeds });
      // Equal keys are refused only once the binary has made them.
      const repeated = () => expect(batch([d, d, d])).toThrow('give one key');
      expect(tracer.leaks({ one: batch([a, b, c]), other: batch([d, c, a]), repeated })).toEqual(
        [],
      );
    });

    if (set.version === '5.2') {
      test('keygen reveals a discarded word, and nothing else', () => {
        const [first, second] = discardingSeeds(set.level);
        const { discarded } = model.sampleKey(first).stream;
        expect(discarded).toHaveLength(1);
        expect(model.sampleKey(second).stream.discarded).toEqual(discarded);

        const keygen = (seed) => kem.keygen({ seed });
        expect(leaks({ first, second }, keygen)).toEqual([]);
        // This also shows that the tracer sees a real branch in the real binary.
        const flow = (seed) => tracer.trace(() => keygen(seed)).flow.hash;
        expect(flow(first)).not.toBe(flow(seeds.lowest));
      });
    }

    test('encapsulate', () => {
      const messages = samplerSeeds(32, (m) => model.sampleError(ordinary.publicKey, m).stream);
      expect(leaks(messages, (m) => kem.encapsulateForTesting(ordinary.publicKey, m))).toEqual([]);
    });

    test('decapsulate, honest and forged', () => {
      const honestFor = ({ publicKey }) =>
        model.encapsulate(publicKey, seedFor('m', 32)).ciphertext;
      const honest = honestFor(ordinary);
      const withoutPadding = (bytes: Uint8Array) => bytes.with(ordinary.publicKey.length - 1, 0);
      const forgeries = {
        'a bit of c0 flipped': withBitFlipped(honest, 0),
        'a bit of c1 flipped': withBitFlipped(honest, 8 * honest.length - 1),
        random: withoutPadding(seedFor('forgery', honest.length)),
        'all zero': new Uint8Array(honest.length),
        'all ones': withoutPadding(new Uint8Array(honest.length).fill(255)),
      };
      const calls = {
        ...mapValues(keys, (key) => [honestFor(key), importKey(key)]),
        ...mapValues(forgeries, (ciphertext) => [ciphertext, importKey(ordinary)]),
      };
      expect(leaks(calls, ([ciphertext, key]) => kem.decapsulate(ciphertext, key))).toEqual([]);
    });

    test('import and export', () => {
      for (const layout of new Set([shortLayout, set.version === '5.1' ? 'liboqs' : '5.2'])) {
        const stored = mapValues(keys, (key) => model.store(key, layout));
        expect(leaks(stored, (bytes) => kem.importSecretKey(bytes).export())).toEqual([]);
      }
    });

    test('a refused import runs as an accepted one does, whatever was wrong', () => {
      const refuse = (bytes) => expect(() => kem.importSecretKey(bytes)).toThrow('disagree');
      const short = model.store(ordinary, shortLayout);
      const faults = {
        weight: withBitFlipped(short, ordinary.h0[0]),
        padding: withBitFlipped(short, model.r),
        zeros: new Uint8Array(short.length),
        noise: seedFor('noise', short.length),
        ...(set.version === '5.2' && { mu: withBitFlipped(short, 8 * (short.length - 64)) }),
      };
      const refusals = mapValues(faults, (bytes) => () => refuse(bytes));
      const accepted = () => kem.importSecretKey(short);
      expect(tracer.leaks({ accepted, ...refusals })).toEqual([]);
      if (set.version === '5.1') expect(leaks(brokenLiboqsKeys(set.level), refuse)).toEqual([]);
    });
  });
});

test.each(binaries)('SHA3-256 on $backend', ({ exports, tracer }) => {
  const hashing = (message: Uint8Array) => () => {
    const [digest, at] = [32, message.length].map(exports.abi_reserve);
    new Uint8Array(exports.memory.buffer).set(message, at);
    exports.bike_sha3_256(message.length, digest, at);
    exports.abi_wipe();
  };
  const messages = { zeros: new Uint8Array(300), noise: seedFor('hashed', 300) };
  expect(tracer.leaks(mapValues(messages, hashing))).toEqual([]);
});
