/** Everything that a known-answer file may hold: each version, level and secret-key layout. */
import { type Bike, LEVELS, loadBike, VERSIONS } from 'bike-wasm';
import { loadLab, SCHEMES, type Scheme } from 'bike-wasm/lab';
import { createDrbg } from './drbg.ts';
import { type KatRecord, katRecord } from './records.ts';

/** liboqs stores lists of positions, and the public key, that the reference code leaves out. */
export const KEY_LAYOUTS = ['liboqs', 'reference'] as const;

export interface KatSubject {
  /** Such as "BIKE-v5.1-L1". For the earlier schemes it is that of `lab.scheme`. */
  name: string;
  version: string;
  level: number;
  layout: (typeof KEY_LAYOUTS)[number];
  record(seed: Uint8Array, count: number): KatRecord;
}

const SIGMA_BYTES = 32;

/** Adds the subject whose secret key is just h0, h1 and sigma. */
function inBothLayouts(subject: KatSubject): KatSubject[] {
  function record(seed: Uint8Array, count: number): KatRecord {
    const { sk, ...rest } = subject.record(seed, count);
    const end = -SIGMA_BYTES - rest.pk.length;
    const halves = sk.subarray(end - 2 * rest.pk.length, end);
    return { ...rest, sk: Buffer.concat([halves, sk.subarray(-SIGMA_BYTES)]) };
  }
  return [subject, { ...subject, layout: 'reference', record }];
}

function current(kem: Bike): KatSubject[] {
  const { version, level } = kem;
  const subject = {
    name: `BIKE-v${version}-L${level}`,
    version,
    level,
    record: (seed: Uint8Array, count: number) => katRecord(kem, seed, count),
  };
  if (version === '5.2') return [{ ...subject, layout: 'reference' }];
  return inBothLayouts({ ...subject, layout: 'liboqs' });
}

function earlier(scheme: Scheme): KatSubject[] {
  function record(seed: Uint8Array, count: number): KatRecord {
    const request = createDrbg(seed);
    const { publicKey: pk, secretKey: sk } = scheme.keygen(request(scheme.sizes.random));
    const { ciphertext: ct, sharedSecret } = scheme.encapsulate(pk, request(scheme.sizes.random));
    if (Buffer.compare(scheme.decapsulate(ct, sk), sharedSecret) !== 0) {
      throw new Error(
        `record ${count} of ${scheme.name} does not decapsulate to its shared secret`,
      );
    }
    return { count, seed, pk, sk, ct, ss: sharedSecret };
  }
  const { name, version, level } = scheme;
  const subject = { name, version, level, layout: 'liboqs', record } as const;
  return scheme.family === 'BIKE' ? inBothLayouts(subject) : [subject];
}

/** Version 5 comes first. */
export async function loadSubjects(): Promise<KatSubject[]> {
  const sets = VERSIONS.flatMap((version) => LEVELS.map((level) => ({ version, level })));
  const [lab, kems] = await Promise.all([loadLab(), Promise.all(sets.map(loadBike))]);
  const schemes = SCHEMES.toReversed().map((name) => lab.scheme(name));
  return [...kems.flatMap(current), ...schemes.flatMap(earlier)];
}
