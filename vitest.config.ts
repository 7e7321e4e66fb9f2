import { defineConfig } from 'vitest/config';
import { RUN_EXTRAS } from './tests/support/vectors.ts';

export default defineConfig({
  // Lets the demo's and the recipes' `import 'bike-wasm'` reach the sources.
  resolve: { tsconfigPaths: true },
  test: {
    include: ['tests/**/*.test.ts', ...(RUN_EXTRAS ? ['tests/**/*.extra.ts'] : [])],
    // A guard against hangs only: no test passes or fails by its speed.
    testTimeout: process.env.BIKE_FULL_TESTS ? 3_600_000 : 300_000,
    hookTimeout: 300_000,
  },
});
