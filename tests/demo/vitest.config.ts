import { defineConfig } from 'vitest/config';

// These tests need Chromium and a built demo, so they are not part of `npm test`.
export default defineConfig({
  test: {
    include: ['tests/demo/*.e2e.ts'],
    // The tests mostly wait for the browser.
    maxWorkers: 2,
    // Guards against hangs only: no test passes or fails by its speed.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
