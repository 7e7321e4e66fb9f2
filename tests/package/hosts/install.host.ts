// From a fresh clone to an installed package, on each Node and npm that docs/using/hosts.md names.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import which from 'which';
import { temporaryFolder } from '../../support/folder.ts';
import { copyCheckout, install, run } from '../../support/package.ts';
import { expectUsable } from '../usable.ts';
import { NEWEST_NODE, OLDEST_NODE, tool } from './support.ts';

/** An environment with no compiler, whose PATH has these programs in place of ours. */
function environment(folder: string, programs = {}) {
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const name of ['node', 'npm', 'git', 'sh', 'basename', 'sed', 'uname']) {
    symlinkSync(programs[name] ?? which.sync(name), join(bin, name));
  }
  return { PATH: bin, XDG_CACHE_HOME: join(folder, 'no-toolchain') };
}

function gitUrl(folder: string) {
  const checkout = copyCheckout(folder);
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Test']]) {
    run(checkout, [...git, ...args]);
  }
  return `git+file://${checkout}`;
}

test('npm pack sets up a fresh clone, even for a dry run, and prints only its own report', () => {
  const folder = temporaryFolder();
  const report = run(
    copyCheckout(folder),
    ['npm', 'pack', '--dry-run', '--json'],
    environment(folder),
  );
  const [{ files }] = Object.values(JSON.parse(report));
  expect(files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['dist/js/index.js', 'dist/types/index.d.ts', 'docs/using/api.md']),
  );
});

test('a git URL installs with no compiler', () => {
  const folder = temporaryFolder();
  expectUsable(install(folder, gitUrl(folder), environment(folder)));
});

test('on npm 12 a git URL needs --allow-git, and the tarball nothing', () => {
  const folder = temporaryFolder();
  const env = environment(folder, { node: NEWEST_NODE, npm: tool('npm') });
  const url = gitUrl(folder);
  expect(() => install(folder, url, env)).toThrow('EALLOWGIT');
  expectUsable(install(folder, ['--allow-git=root', url], env));
  expectUsable(install(temporaryFolder(), inject('tarball'), env));
});

test('a Node too old to build says so before it installs anything', () => {
  const checkout = copyCheckout(temporaryFolder());
  expect(() => run(checkout, [OLDEST_NODE, 'scripts/setup.js'])).toThrow(
    /needs Node 20\.19 .* 22\.12 .* this is v20\.0\.0\. The tarball/,
  );
  expect(existsSync(join(checkout, 'node_modules'))).toBe(false);
});
