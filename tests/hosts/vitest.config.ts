import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/hosts/*.host.ts'],
    globalSetup: 'tests/hosts/setup.ts',
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
