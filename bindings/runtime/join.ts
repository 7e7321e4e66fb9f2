/** Building byte strings. The main entry point needs none of this, so it is not in bytes.ts. */
import type { Bytes } from './bytes.ts';

export function join(parts: readonly ArrayLike<number>[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function wipeAll(secrets: readonly Uint8Array[]): void {
  for (const secret of secrets) secret.fill(0);
}

/** For our own labels. Unlike `TextEncoder`, it exists under jsdom. */
export function ascii(text: string): Bytes {
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
