// The packed package outside browsers.
import { describe, expect, inject, test } from 'vitest';
import { run } from '../../support/package.ts';
import { APP, expectAllPassed, NEWEST_NODE, OLDEST_NODE, runInWorkerd, tool } from './support.ts';

const QUIET = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

describe.each([
  [`Node ${process.versions.node}`, [process.execPath]],
  ['the oldest Node', [OLDEST_NODE]],
  ['the newest Node', [NEWEST_NODE]],
  ['Bun', [tool('bun'), '--no-install']],
  ['Deno, with no permissions', [tool('deno'), 'run', '--no-remote']],
])('%s', (_, command) => {
  const outputOf = (script: string) => JSON.parse(run(APP, [...command, script], QUIET));

  test('passes every check', () => expectAllPassed(outputOf('runtime.js')));

  test('imports without WebAssembly, loads on a retry, and leaves no global or listener', () => {
    expect(outputOf('manners.js')).toEqual({
      without: Array(4).fill('WASM_UNAVAILABLE'),
      retried: Array(4).fill('loaded'),
      added: [],
    });
  });
});

test.each(['2023-01-01', '2026-12-01'])('workerd passes every check at date %s', async (date) => {
  expectAllPassed(JSON.parse(await runInWorkerd('workerd.js', date)));
});

test('publint finds nothing', () => {
  expect(run(APP, [tool('publint'), 'run', inject('tarball'), '--strict'])).toContain('All good');
});

test('attw finds the types of every entry point', () => {
  const entries = ['--entrypoints', '.', './hybrid', './channel', './lab'];
  const options = ['--profile', 'node16', '--no-definitely-typed', ...entries];
  expect(run(APP, [tool('attw'), inject('tarball'), ...options])).toContain('bike-wasm/hybrid');
});
