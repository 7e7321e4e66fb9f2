// The checks that need more than Node: npm run test:native. .ci/run installs their tools.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/assurance/native/*.check.ts'],
    testTimeout: 3_600_000,
    hookTimeout: 3_600_000,
  },
});
