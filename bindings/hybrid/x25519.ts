/** X25519 (RFC 7748) on raw bytes, from Web Crypto. */
import type { Bytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';

export const X25519_BYTES = 32;

const P = 2n ** 255n - 19n;

/** The u-coordinates of the points of order 1 to 8, on the curve and on its twist. */
const LOW_ORDER = [
  0n,
  1n,
  P - 1n,
  0xb8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0n,
  0x57119fd0dd4e22d8868e1c58c45c44045bef839c55b1d0b1248c50a3bc959c5fn,
];

/** Web Crypto takes no raw private key. These bytes make one a PKCS #8 file (RFC 8410). */
const PKCS8_PREFIX = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 110, 4, 34, 4, 32];

const BASE_POINT = Uint8Array.from({ length: X25519_BYTES }, (_, i) => (i === 0 ? 9 : 0));

async function webCrypto<T>(use: (subtle: SubtleCrypto) => Promise<T>): Promise<T> {
  try {
    return await use(crypto.subtle);
  } catch (cause) {
    throw new BikeError(
      'CRYPTO_UNAVAILABLE',
      `Web Crypto's X25519 is missing or failed (${cause}). A page must be served over HTTPS ` +
        'or from localhost to have it',
      { cause },
    );
  }
}

export const importPoint = (point: Bytes): Promise<CryptoKey> =>
  webCrypto((subtle) => subtle.importKey('raw', point, 'X25519', true, []));

export const importBasePoint = (): Promise<CryptoKey> => importPoint(BASE_POINT);

/**
 * Imports the other party's point. One of low order would make the secret zero whatever our key.
 * Engines refuse it at different steps, and with the error of any other failure, so we look first.
 */
export function importPeerPoint(name: string, point: Bytes): Promise<CryptoKey> {
  const u = point.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  if (LOW_ORDER.includes(BigInt.asUintN(255, u) % P)) {
    const message = `${name} must begin with an X25519 point of large order, got a low-order one`;
    throw new BikeError('INVALID_ENCODING', message);
  }
  return importPoint(point);
}

/** A private key, and the bytes of its public key. */
export interface X25519Pair {
  privateKey: CryptoKey;
  point: Bytes;
}

export async function multiply(privateKey: CryptoKey, point: CryptoKey): Promise<Bytes> {
  const algorithm = { name: 'X25519', public: point };
  return new Uint8Array(
    await webCrypto((subtle) => subtle.deriveBits(algorithm, privateKey, 8 * X25519_BYTES)),
  );
}

/**
 * WebKitGTK fails on every private key whose first byte is zero, which is one draw in 256, so a
 * failed draw is repeated. That costs the key a negligible share of its entropy.
 */
export function generatePair(extractable: boolean): Promise<X25519Pair> {
  return webCrypto(async (subtle) => {
    const draw = (attempts: number): Promise<unknown> => {
      const pair = subtle.generateKey('X25519', extractable, ['deriveBits']);
      return attempts > 1 ? pair.catch(() => draw(attempts - 1)) : pair;
    };
    const { privateKey, publicKey } = (await draw(8)) as CryptoKeyPair;
    return { privateKey, point: new Uint8Array(await subtle.exportKey('raw', publicKey)) };
  });
}

/** The raw bytes of an extractable private key, for the caller to wipe. */
export async function exportScalar(privateKey: CryptoKey): Promise<Uint8Array> {
  const file = await webCrypto((subtle) => subtle.exportKey('pkcs8', privateKey));
  return new Uint8Array(file, PKCS8_PREFIX.length, X25519_BYTES);
}

/** Copies `scalar` before it returns, so the caller may wipe it at once. */
export async function importPair(scalar: Uint8Array): Promise<X25519Pair> {
  const file = new Uint8Array(PKCS8_PREFIX.length + X25519_BYTES);
  file.set(PKCS8_PREFIX);
  file.set(scalar, PKCS8_PREFIX.length);
  // X25519 ignores the lowest three bits, and with one set WebKitGTK can import any key.
  file[PKCS8_PREFIX.length] = (scalar[0] as number) | 1;
  const privateKey = await webCrypto((subtle) =>
    subtle.importKey('pkcs8', file, 'X25519', false, ['deriveBits']),
  ).finally(() => file.fill(0));
  return { privateKey, point: await multiply(privateKey, await importBasePoint()) };
}
