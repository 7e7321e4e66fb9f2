// The C under libFuzzer with both sanitizers, and under clang-tidy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBinary } from '../../support/binaries.ts';
import { effort } from '../../support/effort.ts';
import { ROOT } from '../../support/package.ts';
import { build, execute } from './programs.ts';

// An input that fails is left in .build/native. Give it to the same program, with the same
// FUZZ_MAX_R, to run it again. The lab's edge cases lie at small r, where runs are also quick.
test.concurrent.each([
  ['lab', effort(20_000, 1_000_000), { FUZZ_MAX_R: '131' }],
  ['lab', effort(300, 3000), {}],
  ['import', effort(200, 1000), {}],
  ['encapsulate', effort(500, 2000), {}],
  ['decapsulate', effort(100, 500), {}],
])('libFuzzer finds no fault in %s, in %i inputs with %j', async (target, runs, env) => {
  const flags = ['-seed=1', `-runs=${runs}`, '-len_control=0', '-max_len=1024', '-timeout=120'];
  const program = await build(`${target}.fuzz`);
  const command = [program, ...flags, `-artifact_prefix=.build/native/${target}-`];
  const { status, log } = await execute(command, env);
  expect(status, log.replaceAll(/^#\d+\t.*\n/gm, '')).toBe(0);
  expect(log).toContain(`Done ${runs} runs`);
});

test("the lab's fuzzer calls every export of the lab", () => {
  const folder = join(ROOT, 'tests/assurance/native/fuzz');
  const source = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file)))
    .join('');
  const names = WebAssembly.Module.exports(new WebAssembly.Module(readBinary('simd128', 'lab')))
    .map(({ name }) => name)
    .filter((name) => name.startsWith('lab_'));
  expect(names).toContain('lab_decode');
  expect(names.filter((name) => !source.includes(`${name}(`))).toEqual([]);
});

test('clang-tidy has no complaint', async () => {
  await expect(build('tidy')).resolves.toBeDefined();
});
