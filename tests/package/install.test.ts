// The ways that install every development dependency are in hosts/install.host.ts.
import { test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { install, pack } from '../support/package.ts';
import { expectUsable } from './usable.ts';

test('the tarball installs alone, runs, type-checks, and has its manual and source maps', () => {
  const folder = temporaryFolder();
  expectUsable(install(folder, pack(folder)));
});
