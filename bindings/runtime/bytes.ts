/** Bytes at the boundary: what callers may pass in, and where randomness comes from. */
import { BikeError } from './errors.ts';
import { typeName } from './options.ts';

/** An input: a `Uint8Array` (a `Buffer`, any view, from any realm) or an `ArrayBuffer`. */
export type BytesLike = Uint8Array | ArrayBuffer;

/** An output: a fresh `Uint8Array` that owns an `ArrayBuffer` of exactly its length. */
export type Bytes = ReturnType<Uint8Array['slice']>;

/** Views `value` without copying. Tags are compared because `instanceof` fails across realms. */
function viewBytes(name: string, value: unknown): Uint8Array {
  if (ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array') {
    return value as Uint8Array;
  }
  const type = typeName(value);
  if (type !== 'ArrayBuffer') {
    throw new BikeError('INVALID_TYPE', `${name} must be a Uint8Array or ArrayBuffer, got ${type}`);
  }
  const buffer = value as ArrayBuffer;
  // A detached buffer cannot be viewed; it counts as empty.
  return buffer.byteLength > 0 ? new Uint8Array(buffer) : new Uint8Array();
}

/**
 * Views `value` as bytes of one of the given lengths.
 *
 * @param recognize Names what else has a wrong length, such as "a level 3 public key".
 */
export function checkBytes(
  name: string,
  value: unknown,
  lengths: readonly number[],
  recognize?: (length: number) => string | undefined,
): Uint8Array {
  const bytes = viewBytes(name, value);
  if (lengths.includes(bytes.length)) return bytes;
  const other = recognize?.(bytes.length);
  throw new BikeError(
    'INVALID_LENGTH',
    `${name} must be ${lengths.join(' or ')} bytes, got ${bytes.length}` +
      (other ? `, the length of ${other}` : ''),
  );
}

/** Runs `use` on up to 65,536 fresh random bytes, then wipes them. There is no fallback source. */
export function withRandomBytes<T>(length: number, use: (random: Uint8Array) => T): T {
  const random = new Uint8Array(length);
  try {
    crypto.getRandomValues(random);
  } catch (cause) {
    const message = `crypto.getRandomValues is missing or failed (${cause})`;
    throw new BikeError('CRYPTO_UNAVAILABLE', message, { cause });
  }
  try {
    return use(random);
  } finally {
    random.fill(0);
  }
}
