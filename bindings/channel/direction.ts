/** The messages of one direction: AES-256-GCM under HPKE's nonces (RFC 9180, section 5.2). */
import type { Bytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import { inTurn } from '../runtime/turns.ts';
import { webCrypto } from '../runtime/web-crypto.ts';
import { MAX_BLOCKS } from './limits.ts';

export const KEY_BYTES = 32;
export const NONCE_BYTES = 12;
export const TAG_BYTES = 16;
const BLOCK_BYTES = 16;

export interface DirectionKey {
  readonly key: CryptoKey;
  readonly baseNonce: Bytes;
}

/** Wipes `keyAndNonce`. */
export async function importDirectionKey(keyAndNonce: Bytes, use: KeyUsage): Promise<DirectionKey> {
  try {
    const key = await webCrypto('AES-GCM', (subtle) =>
      subtle.importKey('raw', keyAndNonce.subarray(0, KEY_BYTES), 'AES-GCM', false, [use]),
    );
    return { key, baseNonce: keyAndNonce.slice(KEY_BYTES) };
  } finally {
    keyAndNonce.fill(0);
  }
}

/** The nonce of message number `sequence`: the base nonce, with that XORed into its end. */
export function nonceOf(baseNonce: Bytes, sequence: number): Bytes {
  // XOR drops the fraction of each quotient, and the array all but its lowest byte.
  return baseNonce.map((byte, i) => byte ^ (sequence / 256 ** (NONCE_BYTES - 1 - i)));
}

function gcm({ baseNonce }: DirectionKey, sequence: number, additionalData: Bytes) {
  return { name: 'AES-GCM', iv: nonceOf(baseNonce, sequence), additionalData };
}

/** Web Crypto copies its inputs when it is called, so calling it at once saves a copy of ours. */
export function createSealer(direction: DirectionKey) {
  let sequence = 0;
  let blocks = 0;
  let hasFailed = false;

  return function seal(message: Bytes, aad: Bytes): Promise<Bytes> {
    // Every message counts at least one block, so this also bounds the sequence number.
    const needed = Math.ceil((message.length + TAG_BYTES) / BLOCK_BYTES);
    if (blocks + needed > MAX_BLOCKS) {
      const reason = 'this side has sealed all that one key may; make a new handshake';
      throw new BikeError('CHANNEL_CLOSED', reason);
    }
    blocks += needed;
    const sealing = webCrypto('AES-GCM', (subtle) =>
      subtle.encrypt(gcm(direction, sequence++, aad), direction.key, message),
    );
    sealing.catch(() => {}); // Its turn reports a failure.

    // Results come in the order of the calls, so that they are also sent in that order.
    return inTurn(direction, async () => {
      if (hasFailed) {
        const reason = 'an earlier message could not be sealed, so no later one would open';
        throw new BikeError('CHANNEL_CLOSED', reason);
      }
      try {
        return new Uint8Array(await sealing);
      } catch (error) {
        hasFailed = true;
        throw error;
      }
    });
  };
}

export function createOpener(direction: DirectionKey) {
  let sequence = 0;
  let pending = 0;

  const openNext = (sealed: Bytes, aad: Bytes) =>
    webCrypto('AES-GCM', async (subtle) => {
      try {
        const message = await subtle.decrypt(gcm(direction, sequence, aad), direction.key, sealed);
        sequence++;
        return new Uint8Array(message);
      } catch (error) {
        if ((error as Error).name !== 'OperationError') throw error;
        throw new BikeError(
          'MESSAGE_REJECTED',
          `this is not the peer's next message (${sequence} have opened): it was changed, ` +
            'replayed, reordered or reflected, or its aad or the keys differ',
        );
      } finally {
        pending--;
      }
    });

  return function open(sealed: Bytes, aad: Bytes): Promise<Bytes> {
    // A message's number depends on whether those before it open. One that must wait is copied.
    if (pending++ > 0) {
      const copies = [new Uint8Array(sealed), new Uint8Array(aad)] as const;
      return inTurn(direction, () => openNext(...copies));
    }
    const opening = openNext(sealed, aad);
    opening.catch(() => {}); // Its turn reports a failure.
    return inTurn(direction, () => opening);
  };
}
