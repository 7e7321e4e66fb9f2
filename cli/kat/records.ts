/** NIST's known-answer records and their text. Node only. */
import type { Bike } from 'bike-wasm';
import { createDrbg, DRBG_SEED_BYTES } from './drbg.ts';

/** What the reference code asks of its generator, for a key and for a ciphertext alike. */
const REQUEST_BYTES = 64;
/** The message is the start of the second request. */
export const MESSAGE_BYTES = 32;

/** The byte fields of a record, in the order in which they are written. */
export const KAT_FIELDS = ['seed', 'pk', 'sk', 'ct', 'ss'] as const;

export type KatRecord = { count: number } & Record<(typeof KAT_FIELDS)[number], Uint8Array>;

/** The seeds of records 0 to count - 1. A standard file has 100. */
export function standardSeeds(count = 100): Uint8Array[] {
  const request = createDrbg(Uint8Array.from({ length: DRBG_SEED_BYTES }, (_, i) => i));
  return Array.from({ length: count }, () => request(DRBG_SEED_BYTES));
}

/** Runs the exchange that a 48-byte seed determines, and checks that both sides agree. */
export function katRecord(kem: Bike, seed: Uint8Array, count: number): KatRecord {
  const request = createDrbg(seed);
  const { publicKey, secretKey } = kem.keygen({ seed: request(REQUEST_BYTES), reusable: true });
  const m = request(REQUEST_BYTES).subarray(0, MESSAGE_BYTES);
  const { ciphertext, sharedSecret } = kem.encapsulateForTesting(publicKey, m);
  if (Buffer.compare(kem.decapsulate(ciphertext, secretKey), sharedSecret) !== 0) {
    throw new Error(`record ${count} does not decapsulate to its shared secret`);
  }
  return { count, seed, pk: publicKey, sk: secretKey.export(), ct: ciphertext, ss: sharedSecret };
}

/** Six lines, each ended by a line feed. */
export function formatRecord(record: KatRecord): string {
  const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex').toUpperCase();
  const fields = KAT_FIELDS.map((field) => `${field} = ${hex(record[field])}\n`);
  return `count = ${record.count}\n${fields.join('')}`;
}

/** A whole response file, as NIST's generator writes it. */
export const formatKatFile = (records: readonly KatRecord[]): string =>
  `# BIKE\n\n${records.map((record) => `${formatRecord(record)}\n`).join('')}`;
