/**
 * P-256, P-384 and P-521, with uncompressed points. Only the suites that have them load this file.
 * The arithmetic here is on public points, for two jobs that Web Crypto does not do everywhere.
 */
import type { Bytes } from '../runtime/bytes.ts';
import { join } from '../runtime/join.ts';
import type { Curve } from './diffie-hellman.ts';

/** y^2 = x^3 - 3x + b modulo p, whose base point has the coordinate `baseX`. */
interface Parameters {
  name: string;
  scalarBytes: number;
  oid: number[];
  p: bigint;
  b: bigint;
  baseX: bigint;
}

const UNCOMPRESSED = 4;

const toNumber = (bytes: Uint8Array) => bytes.reduce((n, byte) => (n << 8n) | BigInt(byte), 0n);

function power(base: bigint, exponent: bigint, p: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result ** 2n * (bit === '1' ? base : 1n)) % p;
  return result;
}

/** The file of RFC 5915 without its optional parts, as far as the scalar. */
function pkcs8Prefix({ scalarBytes, oid }: Parameters): number[] {
  const identifier = [6, 7, 42, 134, 72, 206, 61, 2, 1, 6, oid.length, ...oid];
  const key = [4, scalarBytes + 7, 48, scalarBytes + 5, 2, 1, 1, 4, scalarBytes];
  const body = [2, 1, 0, 48, identifier.length, ...identifier, ...key];
  return [48, body.length + scalarBytes, ...body];
}

function nistCurve(parameters: Parameters): Curve {
  const { name, scalarBytes, p, b, baseX } = parameters;
  const algorithm = { name: 'ECDH', namedCurve: name };
  const ySquared = (x: bigint) => (x ** 3n - 3n * x + b) % p;
  const toBytes = (n: bigint) =>
    new Uint8Array(scalarBytes).map((_, i) => Number((n >> BigInt(8 * i)) & 255n)).reverse();

  /** The two points with this x. Each p is 3 modulo 4, so a square root is one power. */
  function pointsAt(x: bigint): [Bytes, Bytes] {
    const root = power(ySquared(x), (p + 1n) / 4n, p);
    const point = (y: bigint) => join([[UNCOMPRESSED], toBytes(x), toBytes(y)]);
    return [point(root), point(p - root)];
  }

  let basePoint: Bytes | undefined;
  function importBasePoint(subtle: SubtleCrypto) {
    basePoint ??= pointsAt(baseX)[0]; // Or its negative: Diffie-Hellman gives only x.
    return subtle.importKey('raw', basePoint, algorithm, true, []);
  }

  return {
    name,
    algorithm,
    pointBytes: 1 + 2 * scalarBytes,
    scalarBytes,
    pkcs8Prefix: pkcs8Prefix(parameters),
    importBasePoint,

    // WebKitGTK multiplies points that are off the curve, which can give a reused key away.
    faultOf(point) {
      if (point[0] !== UNCOMPRESSED) return 'one that is not uncompressed';
      const x = toNumber(point.subarray(1, 1 + scalarBytes));
      const y = toNumber(point.subarray(1 + scalarBytes));
      if (x >= p || y >= p || y ** 2n % p !== ySquared(x)) return 'one off the curve';
    },

    // Firefox cannot export the point of a key that came without one. Diffie-Hellman with the base
    // point gives its x, and a signature, which is thrown away, tells which y is right. This can go
    // when every engine has `subtle.getPublicKey`.
    async importFile(subtle, file) {
      const privateKey = await subtle.importKey('pkcs8', file, algorithm, false, ['deriveBits']);
      const withBase = { name: 'ECDH', public: await importBasePoint(subtle) };
      const x = await subtle.deriveBits(withBase, privateKey, 8 * scalarBytes);
      const [point, negative] = pointsAt(toNumber(new Uint8Array(x)));

      const ecdsa = { name: 'ECDSA', namedCurve: name, hash: 'SHA-256' };
      const signer = await subtle.importKey('pkcs8', file, ecdsa, false, ['sign']);
      const verifier = await subtle.importKey('raw', point, ecdsa, true, ['verify']);
      const isOwn = await subtle.verify(ecdsa, verifier, await subtle.sign(ecdsa, signer, x), x);
      return [privateKey, isOwn ? point : negative];
    },
  };
}

export const NIST_CURVES = {
  'P-256': nistCurve({
    name: 'P-256',
    scalarBytes: 32,
    oid: [42, 134, 72, 206, 61, 3, 1, 7],
    p: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
    b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn,
    baseX: 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n,
  }),
  'P-384': nistCurve({
    name: 'P-384',
    scalarBytes: 48,
    oid: [43, 129, 4, 0, 34],
    p: 2n ** 384n - 2n ** 128n - 2n ** 96n + 2n ** 32n - 1n,
    b: 0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aefn,
    baseX:
      0xaa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7n,
  }),
  'P-521': nistCurve({
    name: 'P-521',
    scalarBytes: 66,
    oid: [43, 129, 4, 0, 35],
    p: 2n ** 521n - 1n,
    b: 0x51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00n,
    baseX:
      0xc6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66n,
  }),
};
