// Installed in an empty folder, the README's first example must run and type-check.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { effort } from '../support/effort.ts';
import { copyCheckout, install, pack, ROOT, run } from '../support/package.ts';

const [, EXAMPLE] = /```(?:js|ts)\n(.*?)```/s.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));

const USE_EXPORTED_BINARY = `
  import { readFileSync } from 'node:fs';
  import { loadBike } from 'bike-wasm';
  const bytes = readFileSync(new URL(import.meta.resolve('bike-wasm/kem.wasm')));
  const kems = [{ module: new WebAssembly.Module(bytes) }, { backend: 'scalar' }].map(loadBike);
  console.log((await Promise.all(kems)).map((kem) => kem.backend).join());`;

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bike-wasm-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

function expectUsable(app: string) {
  const evaluate = (code: string) => run(app, ['node', '--input-type=module', '--eval', code]);
  expect(evaluate(EXAMPLE)).toBe('true\n');
  expect(evaluate(USE_EXPORTED_BINARY)).toBe('simd128,scalar\n');

  // The last line fails if the types have decayed to `any`.
  writeFileSync(join(app, 'example.ts'), `${EXAMPLE}// @ts-expect-error\nloadBike({ level: 2 });`);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect(run(app, ['node', tsc, ...options, 'example.ts'])).toBe('');
}

test('from npm pack', () => {
  expectUsable(install(folder, pack(folder)));
});

// npm installs every development dependency for this, so it is left to CI and the full run.
test.runIf(effort(false, true))('from a git URL, with no compiler on the PATH', () => {
  const checkout = copyCheckout(folder);
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Test']]) {
    run(checkout, [...git, ...args]);
  }

  const bin = join(folder, 'bin');
  mkdirSync(bin);
  for (const tool of ['node', 'npm', 'git', 'sh', 'basename', 'sed', 'uname']) {
    symlinkSync(run(folder, ['sh', '-c', `command -v ${tool}`]).trim(), join(bin, tool));
  }
  const env = { PATH: bin, XDG_CACHE_HOME: join(folder, 'no-toolchain') };
  expectUsable(install(folder, `git+file://${checkout}`, env));
});
