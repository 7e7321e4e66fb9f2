/** Reads the files that users name. */
import { readFileSync, statSync } from 'node:fs';
import { attempt, Failure, REFUSED } from './failure.ts';

const MAX_MEBIBYTES = 128;

/** "-" is standard input. PowerShell's `>` writes UTF-16, behind its byte order mark. */
export function readText(path: string): string {
  const bytes = attempt('read', path, () => {
    const limit = MAX_MEBIBYTES * 2 ** 20;
    const tooLong = path !== '-' && statSync(path).size > limit;
    const read = tooLong ? undefined : readFileSync(path === '-' ? 0 : path);
    if (read && read.length <= limit) return read;
    throw new Error(`it is over ${MAX_MEBIBYTES} MiB`);
  });
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

/** The caller's library checks that the value is a T. */
export function readJson<T>(path: string): T {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser quotes the text, line breaks and all.
    const reason = (error as Error).message.replace(/\s+/g, ' ');
    throw new Failure(REFUSED, `${path} is not JSON (${reason})`);
  }
}
