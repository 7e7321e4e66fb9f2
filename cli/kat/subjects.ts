/** Everything that a known-answer file may hold: each version, level and secret-key layout. */
import { createHash } from 'node:crypto';
import { type Bike, type Layout, LEVELS, loadBike, VERSIONS } from 'bike-wasm';
import { loadLab, SCHEMES, type Scheme } from 'bike-wasm/lab';
import { createDrbg } from './drbg.ts';
import { type KatRecord, katRecord, MESSAGE_BYTES } from './records.ts';

export const KEY_LAYOUTS: Layout[] = ['liboqs', 'reference'];

export interface KatSubject {
  /** Such as "BIKE-v5.1-L1". For the earlier schemes it is that of `lab.scheme`. */
  name: string;
  version: string;
  level: number;
  layout: Layout;
  record(seed: Uint8Array, count: number): KatRecord;
}

function current(kem: Bike): KatSubject {
  const { version, level } = kem;
  return {
    name: `BIKE-v${version}-L${level}`,
    version,
    level,
    layout: version === '5.2' ? 'reference' : 'liboqs',
    record: (seed, count) => katRecord(kem, seed, count),
  };
}

function exchange(scheme: Scheme, pk: Uint8Array, sk: Uint8Array, random: Uint8Array) {
  const { ciphertext: ct, sharedSecret: ss } = scheme.encapsulate(pk, random);
  if (Buffer.compare(scheme.decapsulate(ct, sk), ss) === 0) return { ct, ss };
  throw new Error(`a record of ${scheme.name} does not decapsulate to its shared secret`);
}

/**
 * Version 4 as awslabs/bike-kem builds it with BIND_PK_AND_M: the error comes from a hash of the
 * public key and the message m, and not from m. So it is the ordinary exchange for that hash, with
 * m put in its place at the end of the ciphertext, and with the secret hashed from m.
 */
const boundExchange: typeof exchange = (scheme, pk, sk, random) => {
  const algorithm = scheme.version === '4.1' ? 'sha384' : 'sha3-384';
  const hash = (first: Uint8Array, second: Uint8Array) =>
    createHash(algorithm).update(first).update(second).digest().subarray(0, MESSAGE_BYTES);
  const m = random.subarray(0, MESSAGE_BYTES);
  const bound = hash(pk, m);
  const { ct } = exchange(scheme, pk, sk, Buffer.concat([bound], random.length));
  const masked = Buffer.from(ct.subarray(-MESSAGE_BYTES));
  const swapped = m.map((byte, i) => byte ^ bound.readUInt8(i) ^ masked.readUInt8(i));
  ct.set(swapped, ct.length - MESSAGE_BYTES);
  return { ct, ss: hash(m, ct) };
};

function earlier(scheme: Scheme, run = exchange, name: string = scheme.name): KatSubject {
  function record(seed: Uint8Array, count: number): KatRecord {
    const request = createDrbg(seed);
    const { publicKey: pk, secretKey: sk } = scheme.keygen(request(scheme.sizes.random));
    return { count, seed, pk, sk, ...run(scheme, pk, sk, request(scheme.sizes.random)) };
  }
  return { name, version: scheme.version, level: scheme.level, layout: 'liboqs', record };
}

/** Versions 4.1 to 5.1 store their keys alike, so `kem`, of 5.1, converts those of all three. */
function inReferenceLayout(subject: KatSubject, kem: Bike): KatSubject {
  function record(seed: Uint8Array, count: number): KatRecord {
    const { sk, ...rest } = subject.record(seed, count);
    return { ...rest, sk: kem.importSecretKey(sk).export({ layout: 'reference' }) };
  }
  return { ...subject, layout: 'reference', record };
}

/** Of those that fit the same options, the first is the one to write. */
export async function loadSubjects(): Promise<KatSubject[]> {
  const sets = VERSIONS.flatMap((version) => LEVELS.map((level) => ({ version, level })));
  const [lab, kems] = await Promise.all([loadLab(), Promise.all(sets.map(loadBike))]);
  const schemes = SCHEMES.toReversed().map((name) => lab.scheme(name));
  const plain = [...kems.map(current), ...schemes.map((scheme) => earlier(scheme))];
  const converted = kems
    .filter(({ version }) => version === '5.1')
    .flatMap((kem) =>
      plain
        .filter(
          ({ version, level }) => level === kem.level && ['4.1', '4.2', '5.1'].includes(version),
        )
        .map((subject) => inReferenceLayout(subject, kem)),
    );
  const bound = schemes
    .filter(({ family }) => family === 'BIKE')
    .map((scheme) => earlier(scheme, boundExchange, `${scheme.name} with public-key binding`));
  return [...plain, ...converted, ...bound];
}
