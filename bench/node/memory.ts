/**
 * The most linear memory that each operation holds at once: its arguments and its scratch. No entry
 * point shows a binary's memory, so this one file of bench/ reaches below them.
 */
import type { Level, LoadOptions } from 'bike-wasm';
import { BIKE_MESSAGE_BYTES, BIKE_SEED_BYTES } from '../../bindings/generated/kem.ts';
import { loadRawKem } from '../../bindings/kem/raw-kem.ts';
import { BATCH_SIZE } from '../timing.ts';

export interface MemoryUse {
  level: Level;
  bytes: Record<string, number>;
}

/** The figures depend on the level alone, so the inputs may as well be zeros. */
export async function measureMemory(options: LoadOptions): Promise<MemoryUse> {
  const kem = await loadRawKem('bench', options);
  const bytes: MemoryUse['bytes'] = {};
  function measure<T>(operation: string, result: T) {
    bytes[operation] = kem.wasm.peakBytes;
    return result;
  }
  for (const { publicKey, key } of measure('keygen', kem.keygen(new Uint8Array(BIKE_SEED_BYTES)))) {
    const message = new Uint8Array(BIKE_MESSAGE_BYTES);
    const { ciphertext } = measure('encapsulate', kem.encapsulate(publicKey, message));
    measure('decapsulate', kem.decapsulate(ciphertext, key));
    measure('importSecretKey', kem.importKey(kem.exportKey(key)));
  }
  measure(`keygenBatch(${BATCH_SIZE})`, kem.keygen(new Uint8Array(BATCH_SIZE * BIKE_SEED_BYTES)));
  return { level: kem.level, bytes };
}
