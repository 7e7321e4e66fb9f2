/** Diffie-Hellman from Web Crypto as a KEM: the ciphertext is the sender's one-time point. */
import type { Bytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import { join } from '../runtime/join.ts';
import { webCrypto } from '../runtime/web-crypto.ts';
import type { Curve } from './curves.ts';
import type { Part, PartKey } from './part.ts';

interface CurveKey extends PartKey {
  /** Web Crypto's handle on the same key. Importing it anew for each use would be slow. */
  readonly privateKey: CryptoKey;
}

/** Web Crypto's name for bytes that are no key. */
const isDataError = (error: unknown) => (error as Error | undefined)?.name === 'DataError';

/**
 * WebKitGTK fails on every X25519 key whose first byte is zero, which is one draw in 256, so a
 * failed draw is repeated. That costs the key a negligible share of its entropy. It can go when a
 * few thousand calls to generateKey all succeed there.
 */
function drawPair(curve: Curve, extractable: boolean, tries = 8): Promise<CryptoKeyPair> {
  const pair = crypto.subtle.generateKey(curve.algorithm, extractable, ['deriveBits']);
  const again = () => drawPair(curve, extractable, tries - 1);
  return (tries > 1 ? pair.catch(again) : pair) as Promise<CryptoKeyPair>;
}

export function diffieHellmanPart(curve: Curve): Part<CurveKey> {
  const { name, algorithm, pointBytes, scalarBytes, pkcs8Prefix } = curve;

  const pointOf = async (subtle: SubtleCrypto, { publicKey }: CryptoKeyPair) =>
    new Uint8Array(await subtle.exportKey('raw', publicKey));

  /** An engine's file may have more parts than ours, but the same four bytes announce the key. */
  async function scalarOf(subtle: SubtleCrypto, { privateKey }: CryptoKeyPair) {
    const file = new Uint8Array(await subtle.exportKey('pkcs8', privateKey));
    const mark = pkcs8Prefix.slice(-4);
    const at = file.findIndex((_, i) => mark.every((byte, j) => file[i + j] === byte));
    const scalar = file.slice(at + mark.length, at + mark.length + scalarBytes);
    file.fill(0);
    if (at < 0) throw new Error('its PKCS #8 file has an unknown form');
    return scalar;
  }

  async function importPeer(subtle: SubtleCrypto, input: string, point: Bytes) {
    const refusal = (fault: string) =>
      new BikeError('INVALID_ENCODING', `${input} must hold a valid ${name} point, got ${fault}`);
    const fault = curve.faultOf(point);
    if (fault) throw refusal(fault);
    return subtle.importKey('raw', point, algorithm, true, []).catch((error) => {
      throw isDataError(error) ? refusal('one off the curve') : error;
    });
  }

  async function multiply(subtle: SubtleCrypto, privateKey: CryptoKey, peer: CryptoKey) {
    const parameters = { name: algorithm.name, public: peer };
    return new Uint8Array(await subtle.deriveBits(parameters, privateKey, 8 * scalarBytes));
  }

  return {
    name,
    sizes: {
      publicKey: pointBytes,
      secretKey: scalarBytes,
      ciphertext: pointBytes,
      sharedSecret: scalarBytes,
    },

    keygen: () =>
      webCrypto(name, async (subtle) => {
        const pair = await drawPair(curve, true);
        const publicKey = await pointOf(subtle, pair);
        return { publicKey, privateKey: pair.privateKey, secrets: [await scalarOf(subtle, pair)] };
      }),

    encapsulate: (publicKey) =>
      webCrypto(name, async (subtle) => {
        const [peer, own] = await Promise.all([
          importPeer(subtle, 'publicKey', publicKey),
          drawPair(curve, false),
        ]);
        const ciphertext = await pointOf(subtle, own);
        return { ciphertext, sharedSecret: await multiply(subtle, own.privateKey, peer) };
      }),

    decapsulate: (ciphertext, { privateKey }) =>
      webCrypto(name, async (subtle) =>
        multiply(subtle, privateKey, await importPeer(subtle, 'ciphertext', ciphertext)),
      ),

    importKey: (scalar) =>
      webCrypto(name, async (subtle) => {
        const file = join([pkcs8Prefix, scalar]);
        try {
          const [privateKey, publicKey] = await curve.importFile(subtle, file);
          return { publicKey, privateKey, secrets: [scalar.slice()] };
        } catch (cause) {
          if (!isDataError(cause)) throw cause;
          const message = `Web Crypto refuses the ${name} part of the secret key`;
          throw new BikeError('INVALID_SECRET_KEY', message, { cause });
        } finally {
          file.fill(0);
        }
      }),
  };
}
