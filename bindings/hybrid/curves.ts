/** The curves of the hybrid suites, and all in which Web Crypto treats them differently. */
import type { Bytes } from '../runtime/bytes.ts';
import { join } from '../runtime/join.ts';

export interface Curve {
  readonly name: string;
  readonly algorithm: { name: string; namedCurve?: string };
  readonly pointBytes: number;
  /** The length of a private key, and of a shared secret. */
  readonly scalarBytes: number;
  /** Web Crypto takes no raw private key. These bytes before one make it a PKCS #8 file. */
  readonly pkcs8Prefix: readonly number[];
  /** A cheap call that fails if the engine lacks the curve. */
  probe(subtle: SubtleCrypto): Promise<unknown>;
  /** What is wrong with a peer's point, of the faults that engines do not all report alike. */
  faultOf(point: Bytes): string | undefined;
  /** The private key in a PKCS #8 file, which may be changed, and its point. */
  importFile(subtle: SubtleCrypto, file: Bytes): Promise<[CryptoKey, Bytes]>;
}

const P = 2n ** 255n - 19n;

/** The u-coordinates of the points of order 1 to 8, on the curve and on its twist. */
const LOW_ORDER = [
  0n,
  1n,
  P - 1n,
  0xb8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0n,
  0x57119fd0dd4e22d8868e1c58c45c44045bef839c55b1d0b1248c50a3bc959c5fn,
];

const importBasePoint = (subtle: SubtleCrypto) =>
  subtle.importKey('raw', new Uint8Array(32).fill(9, 0, 1), 'X25519', true, []);

/** RFC 7748, with the file of RFC 8410. */
export const X25519: Curve = {
  name: 'X25519',
  algorithm: { name: 'X25519' },
  pointBytes: 32,
  scalarBytes: 32,
  pkcs8Prefix: [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 110, 4, 34, 4, 32],
  probe: importBasePoint,

  // A point of low order would make the secret zero whatever our key.
  faultOf(point) {
    const words = new DataView(point.buffer, point.byteOffset);
    const u = [24, 16, 8, 0].reduce((high, at) => (high << 64n) | words.getBigUint64(at, true), 0n);
    if (LOW_ORDER.includes(BigInt.asUintN(255, u) % P)) return 'a low-order one';
  },

  async importFile(subtle, file) {
    // X25519 ignores the lowest three bits, and with one set WebKitGTK can import any key. See
    // `drawPair` in diffie-hellman.ts for the fault, and for when this can go.
    const first = X25519.pkcs8Prefix.length;
    file[first] = (file[first] as number) | 1;
    const privateKey = await subtle.importKey('pkcs8', file, 'X25519', false, ['deriveBits']);
    const algorithm = { name: 'X25519', public: await importBasePoint(subtle) };
    return [privateKey, new Uint8Array(await subtle.deriveBits(algorithm, privateKey, 256))];
  },
};

const UNCOMPRESSED = 4;

const fromBase64Url = (text = '') =>
  Uint8Array.from(atob(text.replace(/-/g, '+').replace(/_/g, '/')), (char) => char.charCodeAt(0));

/** A NIST curve with uncompressed points, and the file of RFC 5915 without its optional parts. */
function nistCurve(name: string, scalarBytes: number, oid: number[]): Curve {
  const algorithm = { name: 'ECDH', namedCurve: name };
  const identifier = [6, 7, 42, 134, 72, 206, 61, 2, 1, 6, oid.length, ...oid];
  const key = [4, scalarBytes + 7, 48, scalarBytes + 5, 2, 1, 1, 4, scalarBytes];
  const body = [2, 1, 0, 48, identifier.length, ...identifier, ...key];
  return {
    name,
    algorithm,
    pointBytes: 1 + 2 * scalarBytes,
    scalarBytes,
    pkcs8Prefix: [48, body.length + scalarBytes, ...body],
    probe: (subtle) => subtle.generateKey(algorithm, false, ['deriveBits']),
    faultOf: (point) => (point[0] === UNCOMPRESSED ? undefined : 'one that is not uncompressed'),

    // A JWK is the only form in which every engine tells a private key's point.
    async importFile(subtle, file) {
      const privateKey = await subtle.importKey('pkcs8', file, algorithm, true, ['deriveBits']);
      const { x, y } = await subtle.exportKey('jwk', privateKey);
      return [privateKey, join([[UNCOMPRESSED], fromBase64Url(x), fromBase64Url(y)])];
    },
  };
}

export const P256 = nistCurve('P-256', 32, [42, 134, 72, 206, 61, 3, 1, 7]);
export const P384 = nistCurve('P-384', 48, [43, 129, 4, 0, 34]);
export const P521 = nistCurve('P-521', 66, [43, 129, 4, 0, 35]);
