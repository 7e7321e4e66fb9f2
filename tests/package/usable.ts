// What must hold of an installed copy, wherever it came from.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { examplesOf } from '../support/docs.ts';
import { ROOT, run } from '../support/package.ts';
import { deadLinks } from './links.ts';

const [EXAMPLE] = examplesOf('README.md');

const USE_EXPORTED_BINARY = `
  import { readFileSync } from 'node:fs';
  import { loadBike } from 'bike-wasm';
  const bytes = readFileSync(new URL(import.meta.resolve('bike-wasm/kem.wasm')));
  const kems = [{ module: new WebAssembly.Module(bytes) }, { backend: 'scalar' }].map(loadBike);
  console.log((await Promise.all(kems)).map((kem) => kem.backend).join());`;

// Two copies would not know each other's keys and errors.
const REQUIRE_AND_IMPORT = `
  import { createRequire } from 'node:module';
  import { BikeError } from 'bike-wasm';
  console.log(createRequire(import.meta.url)('bike-wasm').BikeError === BikeError);`;

const PRINT_A_STACK = `
  import { loadBike } from 'bike-wasm';
  await loadBike({ level: 2 }).catch(({ stack }) => console.log(stack));`;

export function expectUsable(app: string) {
  const evaluate = (code: string, ...options: string[]) =>
    run(app, [process.execPath, ...options, '--input-type=module', '--eval', code]);
  expect(evaluate(EXAMPLE)).toBe('true\n');
  expect(evaluate(USE_EXPORTED_BINARY)).toBe('simd128,scalar\n');
  expect(evaluate(REQUIRE_AND_IMPORT)).toBe('true\n');
  expect(evaluate(PRINT_A_STACK, '--enable-source-maps')).toMatch(/bindings.runtime.\w+\.ts:\d+/);

  const packages = readdirSync(join(app, 'node_modules')).filter((name) => !name.startsWith('.'));
  expect(packages).toEqual(['bike-wasm']);
  // These load the command's bundled libraries: its parser, its lock and its charts.
  const command = (line: string) =>
    run(app, [join(app, 'node_modules/.bin/bike-wasm'), ...line.split(' ')]);
  command('dfr --r 1019 --trials 10 --out rates.json');
  command('plot rates.json --out rates.svg');
  expect(readFileSync(join(app, 'rates.svg'), 'utf8')).toContain('<svg');
  expect(deadLinks(join(app, 'node_modules/bike-wasm'))).toEqual([]);

  // The last line fails if the types have decayed to `any`.
  writeFileSync(join(app, 'example.ts'), `${EXAMPLE}// @ts-expect-error\nloadBike({ level: 2 });`);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect(run(app, [process.execPath, tsc, ...options, 'example.ts'])).toBe('');
}
