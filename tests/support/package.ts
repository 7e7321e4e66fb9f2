// The package as users get it. Each step works on a copy, since packing rebuilds dist/.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Returns standard output. A failure's message includes all that the command printed. */
export function run(cwd: string, [command, ...args]: string[], env = {}) {
  try {
    const options = {
      cwd,
      env: { ...process.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    } as const;
    return execFileSync(command, args, options);
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Copies what a fresh clone would hold into `folder`/checkout. */
export function copyCheckout(folder: string) {
  const checkout = join(folder, 'checkout');
  const ignored = ['.git', '.build', 'node_modules', 'dist', 'target'];
  cpSync(ROOT, checkout, { recursive: true, filter: (path) => !ignored.includes(basename(path)) });
  return checkout;
}

/** Runs `npm pack`, and returns the path of the tarball in `folder`. */
export function pack(folder: string) {
  const checkout = copyCheckout(folder);
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
  const output = run(checkout, ['npm', 'pack', '--silent', '--pack-destination', folder]);
  return join(folder, output.trim().split('\n').at(-1));
}

/** Installs `source` into the empty project `folder`/app, and returns its path. */
export function install(folder: string, source: string, env = {}) {
  const app = join(folder, 'app');
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{ "type": "module", "private": true }');
  run(app, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source], env);
  return app;
}
