import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/package/hosts/*.host.ts'],
    globalSetup: 'tests/package/hosts/setup.ts',
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
