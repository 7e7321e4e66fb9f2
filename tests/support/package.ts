// The package as users get it. Each step works on a copy, since packing rebuilds dist/.
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import spawn from 'cross-spawn';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** What a fresh clone does not hold. */
const IGNORED = ['.git', '.build', 'node_modules', 'dist', 'target'];

/** The paths from `root` that match, with forward slashes. */
export const filesIn = (root: string, pattern: RegExp, folder = ''): string[] =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (IGNORED.includes(entry.name)) return [];
    if (entry.isDirectory()) return filesIn(root, pattern, path);
    return pattern.test(path) ? [path] : [];
  });

/** Returns standard output. A failure's message includes all that the command printed. */
export function run(cwd: string, [command, ...args]: string[], env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { error, status, stdout, stderr } = spawn.sync(command, args, options);
  if (error) throw error;
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stderr}\n${stdout}`);
  return stdout as string;
}

/** Copies what a fresh clone would hold into `folder`/checkout. */
export function copyCheckout(folder: string) {
  const checkout = join(folder, 'checkout');
  cpSync(ROOT, checkout, { recursive: true, filter: (path) => !IGNORED.includes(basename(path)) });
  return checkout;
}

/** Runs `npm pack` with our own dependencies, and returns the path of the tarball in `folder`. */
export function pack(folder: string) {
  const checkout = copyCheckout(folder);
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'), 'junction');
  const output = run(checkout, ['npm', 'pack', '--silent', '--pack-destination', folder]);
  return join(folder, output.trim().split('\n').at(-1));
}

/** Runs `npm install` with these arguments in the empty project `folder`/app, and returns its path. */
export function install(folder: string, source: string | string[], env = {}) {
  const app = join(folder, 'app');
  mkdirSync(app, { recursive: true });
  writeFileSync(join(app, 'package.json'), '{ "type": "module", "private": true }');
  run(app, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source].flat(), env);
  return app;
}
