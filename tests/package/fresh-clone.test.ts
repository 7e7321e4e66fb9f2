// A fresh clone needs no POSIX shell, and skips no test.
import { expect, test } from 'vitest';
import { readDoc } from '../support/docs.ts';
import { filesIn, ROOT } from '../support/package.ts';

const { scripts } = JSON.parse(readDoc('package.json'));

/** A Node program with plain words as arguments, which sh and cmd.exe read alike. */
const PORTABLE = /^(node|npm|rolldown|tsc|tsx|vite|vitest)( [\w./:-]+)*$/;

test.each([
  'start',
  'test',
  'test:full',
  'test:demo',
  'test:native',
  'build:demo',
  'prepare',
  'build',
  'bundle',
])('the script %s needs no POSIX shell', (name) => {
  for (const command of scripts[name].split(' && ')) expect(command).toMatch(PORTABLE);
});

const testsWith = (pattern: RegExp) =>
  filesIn(ROOT, /^tests\/.*\.test\.ts$/).filter((file) => pattern.test(readDoc(file)));

test('no test is skipped: one that does not apply stands under an `if`', () => {
  expect(testsWith(/\.(skip|skipIf|runIf|todo)[(.]|\bskip\(/)).toEqual([]);
});

test('only the extras read the outside vectors', () => {
  expect(testsWith(/\breadExtra\(/)).toEqual([]);
});
