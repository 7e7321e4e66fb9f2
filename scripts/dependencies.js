// Installs what a package-lock.json lists, unless it is there already.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runOrExit } from './shell.js';

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

/** Compares versions rather than the files' dates, which npm and git change at will. */
function isInstalled(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  return Object.entries(packages).every(
    ([path, { version, optional }]) =>
      path === '' || optional || readJson(join(folder, path, 'package.json')).version === version,
  );
}

/** Prints to standard error alone. `options` are further options of `npm ci`. */
export function installDependencies(folder, options = '') {
  if (isInstalled(folder)) return;
  // An npm that runs this as a script hands down its own options, as in `npm pack --dry-run`.
  const here = '--no-dry-run --no-global --include=dev --include=optional';
  // The warnings are of tools for newer Nodes, which the tests run on those or in browsers.
  runOrExit(`npm ci ${here} --no-audit --no-fund --loglevel=error ${options}`, {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
}
