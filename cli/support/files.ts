/** Reads and writes the files that users name. */

import {
  accessSync,
  constants,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { Failure, REFUSED, WRONG_CALL } from './failure.ts';

const MAX_MEBIBYTES = 128;

function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const [reason] = (error as Error).message.split(', ');
    throw new Failure(WRONG_CALL, `cannot ${verb} ${path} (${reason})`);
  }
}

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
    throw new Failure(REFUSED, `${path} is not JSON (${(error as Error).message})`);
  }
}

/** Whether writing a result to this path would replace anything. */
export function holdsSomething(path: string): boolean {
  if (path === '-')
    throw new Failure(WRONG_CALL, '--out must name a file; --json prints the result');
  return attempt('write', path, () => Boolean(statSync(path, { throwIfNoEntry: false })?.size));
}

/** For a file that is written only after a long run. */
export const checkWritable = (path: string) =>
  attempt('write', path, () => accessSync(dirname(path), constants.W_OK));

/** Whenever the process is killed, the file holds all of its old text or all of the new. */
export function replaceFile(path: string, text: string): void {
  const temporary = `${path}.${process.pid}.tmp`;
  attempt('write', path, () => {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Error('it is not a regular file');
    }
    try {
      writeFileSync(temporary, text, { flush: true });
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}
