/** The files that commands write: every `--out` and `--plot`. */
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import retry from 'p-retry';
import writeAtomically from 'write-file-atomic';
import { attempt, cannot, Failure, WRONG_CALL } from './failure.ts';
import { lock } from './lock.ts';
import { warn } from './print.ts';

export interface OutputFile {
  /** As the user typed it. */
  name: string;
  /** Whether it held anything when it was claimed. */
  holdsSomething: boolean;
  /** Whenever the process is killed, the file holds all of its old text or all of the new. */
  replace(text: string): Promise<void>;
}

/** Three seconds in all, since a virus scanner or a file server may hold a file for a moment. */
const RETRIES = { retries: 6, minTimeout: 50 };

/** Follows symbolic links, also to a file that does not exist yet. */
function realPathOf(path: string): string {
  // Unlike existsSync, this throws on a loop of links.
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  const folder = fs.realpathSync.native(dirname(path));
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return join(folder, basename(path));
  const target = fs.readlinkSync(path);
  return realPathOf(isAbsolute(target) ? target : folder + sep + target);
}

/** A missing file counts as an empty one. */
function contentsOf(path: string): Buffer {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return Buffer.alloc(0);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  return fs.readFileSync(path);
}

/**
 * Takes a file for the rest of this process. Claim it before reading it and before any long work,
 * so that a bad path or a second writer is refused at once.
 */
export async function claimFile(name: string): Promise<OutputFile> {
  if (name === '-') {
    throw new Failure(WRONG_CALL, '--out must name a file; --json prints the result');
  }
  const path = attempt('write', name, () => {
    const path = realPathOf(name);
    contentsOf(path);
    if (fs.existsSync(path)) fs.accessSync(path, fs.constants.W_OK);
    fs.accessSync(dirname(path), fs.constants.W_OK);
    return path;
  });
  const free = await lock(path).catch((error) => {
    warn(`${cannot('lock', name, error).message}; going on, unless another run writes to it`);
    return true;
  });
  if (!free) {
    const advice = 'let it end, or choose another file';
    throw new Failure(WRONG_CALL, `${name} is in use by another run: ${advice}`);
  }

  let known = attempt('write', name, () => contentsOf(path));

  /** This holds even where the lock does not: an editor and `cp` take no notice of it. */
  function checkUnchanged(): void {
    const now = contentsOf(path);
    if (now.length === 0 || now.equals(known)) return;
    throw new Failure(WRONG_CALL, `${name} was changed by another program, and is left as it is`);
  }

  function write(bytes: Buffer): void {
    // Given the bytes, the library would not notice a short write, as on a full disk, and would put
    // the cut file in place. They can be passed to it once its writeSync calls are in a loop.
    writeAtomically.sync(path, '', {
      fsync: false,
      tmpfileCreated(temporary) {
        fs.writeFileSync(temporary, bytes, { flush: true });
        checkUnchanged();
      },
    });
    known = bytes;
  }

  async function replace(text: string): Promise<void> {
    try {
      await retry(() => write(Buffer.from(text)), {
        ...RETRIES,
        shouldRetry: ({ error }) => !(error instanceof Failure),
      });
    } catch (error) {
      throw cannot('write', name, error);
    }
  }
  return { name, holdsSomething: known.length > 0, replace };
}
