// The C under libFuzzer with both sanitizers, and under clang-tidy.
import { expect, test } from 'vitest';
import { effort } from '../../support/effort.ts';
import { build, execute } from './programs.ts';

// An input that fails is left in .build/native. Give it to the same program to run it again.
test.concurrent.each([
  ['import', effort(200, 2000)],
  ['encapsulate', effort(500, 5000)],
  ['decapsulate', effort(100, 1000)],
  ['lab', effort(3000, 1_000_000)],
])('libFuzzer finds no fault in %s, in %i inputs', async (target, runs) => {
  const { status, log } = await execute([
    await build(`${target}.fuzz`),
    ...['-seed=1', `-runs=${runs}`, '-len_control=0', '-max_len=1024', '-timeout=120'],
    `-artifact_prefix=.build/native/${target}-`,
  ]);
  expect(status, log.replaceAll(/^#\d+\t.*\n/gm, '')).toBe(0);
  expect(log).toContain(`Done ${runs} runs`);
});

test('clang-tidy has no complaint', async () => {
  await expect(build('tidy')).resolves.toBeDefined();
});
