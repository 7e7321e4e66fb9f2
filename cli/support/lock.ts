/**
 * Keeps two commands from writing one file.
 *
 * The lock is the operating system's. Unlike a lock that expires, it lasts while its process is
 * suspended and ends the moment that its process dies, also between machines that share a disk.
 */
import { closeSync, fstatSync, openSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/**
 * Locks a file until this process ends. Returns false if another holds it, and throws where the
 * platform or the file system has no locks.
 */
export async function lock(realPath: string): Promise<boolean> {
  // Release 1.6.0 crashes Node 20 as it loads. Move on when tests/cli/outputs.test.ts passes there.
  const { tryLock } = (await import('fs-native-extensions')).default;
  // Each save replaces the file itself, so the lock is on an empty one beside it.
  const path = join(dirname(realPath), `.${basename(realPath)}.lock`);
  const descriptor = openSync(path, 'a');
  if (!tryLock(descriptor)) return false;

  const isCurrent = () =>
    statSync(path, { throwIfNoEntry: false, bigint: true })?.ino ===
    fstatSync(descriptor, { bigint: true }).ino;
  if (!isCurrent()) {
    // The last holder ended, and removed its file, between our opening and locking it.
    closeSync(descriptor);
    return lock(realPath);
  }
  process.on('exit', () => {
    try {
      if (isCurrent()) rmSync(path);
    } catch {
      // A file that stays behind blocks nobody.
    }
  });
  return true;
}
