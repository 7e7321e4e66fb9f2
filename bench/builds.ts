/** The built package that a benchmark times: the checkout's own, or that of a git revision. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A build is a folder with a script for each entry point. `npm run setup` makes this one. */
export const CURRENT_BUILD = join(ROOT, 'dist/js');

const CACHE = join(ROOT, '.build/revisions');

interface EntryPoints {
  index: typeof import('bike-wasm');
  lab: typeof import('bike-wasm/lab');
}

/** The types are the checkout's, so an older build may lack some of what they promise. */
export const importBuild = <Name extends keyof EntryPoints>(
  build: string,
  entryPoint: Name,
): Promise<EntryPoints[Name]> => import(pathToFileURL(join(build, `${entryPoint}.js`)).href);

const git = (...args: string[]) =>
  execFileSync('git', args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' }).trim();

/** The short hash of the commit that a branch, tag or hash names. */
export function resolveRevision(revision: string): string {
  try {
    return git('rev-parse', '--verify', '--short=7', '--end-of-options', `${revision}^{commit}`);
  } catch (cause) {
    throw new Error(`git knows no commit named '${revision}' in this checkout`, { cause });
  }
}

/** Builds a revision with its own dependencies and set-up script, once, and gives its build. */
export function buildRevision(revision: string): string {
  const commit = resolveRevision(revision);
  const kept = join(CACHE, commit);
  if (existsSync(kept)) return join(kept, 'js');

  console.error(`Building ${commit} into ${kept}`);
  mkdirSync(CACHE, { recursive: true });
  const work = mkdtempSync(`${kept}-`);
  try {
    git('archive', '--output', join(work, 'source.tar'), commit);
    execFileSync('tar', ['-xf', 'source.tar'], { cwd: work });
    execFileSync(process.execPath, ['scripts/setup.js'], { cwd: work, stdio: ['ignore', 2, 2] });
    // The manifest tells Node that the scripts are modules.
    cpSync(join(work, 'package.json'), join(work, 'dist/package.json'));
    // The cache gets a build whole or not at all.
    renameSync(join(work, 'dist'), kept);
  } finally {
    rmSync(work, { recursive: true });
  }
  return join(kept, 'js');
}
