// The checks that need more than Node: npm run test:native. They run on Linux for x86-64.
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/assurance/native/*.check.ts'],
    globalSetup: 'tests/assurance/native/setup.ts',
    maxWorkers: availableParallelism(),
    maxConcurrency: 2,
    // Guards against hangs, a little over the limit at which programs.ts ends a program.
    testTimeout: 1_300_000,
    hookTimeout: 1_300_000,
  },
});
