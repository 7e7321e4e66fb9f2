// The most linear memory that each operation holds at once: its arguments and its scratch.

import { BIKE_MESSAGE_BYTES, BIKE_SEED_BYTES } from '../../bindings/generated/kem.ts';
import { loadRawKem } from '../../bindings/kem/raw-kem.ts';
import { BATCH_SIZE } from '../timing.ts';

/** Bytes, by operation. They depend on the level alone, so the inputs may as well be zeros. */
export async function measureMemory(loadOptions) {
  const kem = await loadRawKem('bench', loadOptions);
  const peaks = {};
  function measure<T>(operation: string, result: T) {
    peaks[operation] = kem.wasm.peakBytes;
    return result;
  }
  const [{ publicKey, key }] = measure('keygen', kem.keygen(new Uint8Array(BIKE_SEED_BYTES)));
  const message = new Uint8Array(BIKE_MESSAGE_BYTES);
  const { ciphertext } = measure('encapsulate', kem.encapsulate(publicKey, message));
  measure('decapsulate', kem.decapsulate(ciphertext, key));
  measure('importSecretKey', kem.importKey(kem.exportKey(key)));
  measure(`keygenBatch(${BATCH_SIZE})`, kem.keygen(new Uint8Array(BATCH_SIZE * BIKE_SEED_BYTES)));
  return peaks;
}
