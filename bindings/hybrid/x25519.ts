/** X25519 (RFC 7748), with the key file of RFC 8410. */
import type { Curve } from './diffie-hellman.ts';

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

export const X25519: Curve = {
  name: 'X25519',
  algorithm: { name: 'X25519' },
  pointBytes: 32,
  scalarBytes: 32,
  pkcs8Prefix: [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 110, 4, 34, 4, 32],
  importBasePoint,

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
