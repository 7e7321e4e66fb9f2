/** Bytes at the boundary: what callers may pass in, and where randomness comes from. */
import { BikeError } from './errors.ts';
import { typeName } from './options.ts';

/** An input: a `Uint8Array` (a `Buffer`, any view, from any realm) or an `ArrayBuffer`. */
export type BytesLike = Uint8Array | ArrayBuffer;

/** An output: a fresh `Uint8Array` that owns an `ArrayBuffer` of exactly its length. */
export type Bytes = ReturnType<Uint8Array['slice']>;

const wrappedIn = (format: string) => `, wrapped in ${format}: pass the raw bytes inside`;

/**
 * Views `value` without copying. Tags are compared because `instanceof` fails across realms. A
 * detached buffer cannot be read, and counts as empty.
 */
export function viewBytes(name: string, value: unknown): Uint8Array {
  if (ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array') {
    return value.byteLength > 0 ? (value as Uint8Array) : new Uint8Array();
  }
  const type = typeName(value);
  if (type !== 'ArrayBuffer') {
    const isPem = type === 'string' && (value as string).includes('-----BEGIN');
    const got = type + (isPem ? wrappedIn('PEM') : '');
    throw new BikeError('INVALID_TYPE', `${name} must be a Uint8Array or ArrayBuffer, got ${got}`);
  }
  const buffer = value as ArrayBuffer;
  return buffer.byteLength > 0 ? new Uint8Array(buffer) : new Uint8Array();
}

/** The bytes may be secret, so only the verdicts steer: no loop ends early, and no text is made. */
function recognizeWrapper(bytes: Uint8Array): string | undefined {
  const derHeader = 0x3082_0000 + bytes.length - 4; // A SEQUENCE, and the length of all that follows.
  const pemMark = 0x2d42_4547; // "-BEG"
  let [word, isDer, isPem] = [0, 0, 0];
  for (const [i, byte] of bytes.subarray(0, 1024).entries()) {
    word = (word << 8) | byte;
    isPem |= +(word === pemMark);
    if (i === 3) isDer = +(word === derHeader);
  }
  if (isDer | isPem) return wrappedIn(isDer ? 'DER' : 'PEM');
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
      (recognizeWrapper(bytes) ?? (other ? `, the length of ${other}` : '')),
  );
}

/** Reads every byte whatever its value, so that only the verdict about a secret can steer. */
export function isZero(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) bits |= bytes[i] as number;
  return bits === 0;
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
  if (isZero(random)) {
    const message = 'crypto.getRandomValues gave only zeros; a mock must fill its argument';
    throw new BikeError('CRYPTO_UNAVAILABLE', message);
  }
  try {
    return use(random);
  } finally {
    random.fill(0);
  }
}
