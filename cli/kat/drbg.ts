/** The generator of NIST's known-answer tests: CTR_DRBG with AES-256 (SP 800-90A). Node only. */
import { createCipheriv } from 'node:crypto';

export const DRBG_SEED_BYTES = 48;
const KEY_BYTES = 32;
const BLOCK_BYTES = 16;

/** Returns the function that answers requests for bytes. Predictable by design: not for keys. */
export function createDrbg(seed: Uint8Array): (length: number) => Uint8Array {
  let state: Uint8Array = new Uint8Array(DRBG_SEED_BYTES);

  /** Encrypts `data` with the counter blocks that follow the state's own. */
  function encrypt(data: Uint8Array): Uint8Array {
    const [key, counter] = [state.subarray(0, KEY_BYTES), state.subarray(KEY_BYTES)];
    const cipher = createCipheriv('aes-256-ctr', key, counter);
    cipher.update(new Uint8Array(BLOCK_BYTES));
    return new Uint8Array(cipher.update(data));
  }

  state = encrypt(seed);
  return (length) => {
    const wholeBlocks = Math.ceil(length / BLOCK_BYTES) * BLOCK_BYTES;
    const stream = encrypt(new Uint8Array(wholeBlocks + DRBG_SEED_BYTES));
    state = stream.subarray(wholeBlocks);
    return stream.slice(0, length);
  };
}
