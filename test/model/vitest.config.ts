import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/model/*.model.ts'],
    globalSetup: ['test/global-setup.ts'],
    testTimeout: 10 * 60_000,
    // The first run may download gigabytes.
    hookTimeout: 60 * 60_000,
  },
});
