/** The first bytes of a hello. They name the sender's options, so that a mismatch can be told. */
import type { Level, Version } from '../kem/raw-kem.ts';
import type { Bytes } from '../runtime/bytes.ts';
import { BikeError } from '../runtime/errors.ts';
import { ascii, join } from '../runtime/join.ts';

export const CHANNEL_SUITES = ['x25519-mlkem', 'x25519'] as const;
export type ChannelSuite = (typeof CHANNEL_SUITES)[number];

const MAGIC = ascii('BIKE');

/** A byte for each field follows the magic. A value is sent as the number that it stands under. */
const FIELDS: Record<string, Record<number, unknown>> = {
  format: { 1: 1 },
  suite: { 1: 'x25519-mlkem', 2: 'x25519' },
  level: { 1: 1, 3: 3, 5: 5 },
  version: { 51: '5.1', 52: '5.2' },
  psk: { 0: 'absent', 1: 'present' },
};

export function writeHeader(
  { suite, level, version }: { suite: string; level: Level; version: Version },
  hasPsk: boolean,
): Bytes {
  const values = [1, suite, level, version, hasPsk ? 'present' : 'absent'];
  const codes = Object.values(FIELDS).map((field, i) =>
    Number(Object.entries(field).find(([, value]) => value === values[i])?.[0]),
  );
  return join([MAGIC, codes]);
}

/** Throws unless `hello` begins with our own `header`. Nothing is negotiated. */
export function checkHeader(hello: Uint8Array, header: Bytes): void {
  if (hello.length < header.length || MAGIC.some((byte, i) => hello[i] !== byte)) {
    throw new BikeError('HANDSHAKE_FAILED', 'these bytes are not a hello of bike-wasm/channel');
  }
  for (const [i, [name, field]] of Object.entries(FIELDS).entries()) {
    const [theirs, ours] = [hello, header].map((bytes) => {
      const code = bytes[MAGIC.length + i] as number;
      return field[code] ?? `unknown (${code})`;
    });
    if (theirs !== ours) {
      const message = `the hello's ${name} is ${theirs}, but ours is ${ours}`;
      throw new BikeError('HANDSHAKE_FAILED', message);
    }
  }
}
