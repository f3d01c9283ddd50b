import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/deploy/*.deploy.ts'],
    globalSetup: ['test/deploy/install.ts'],
    experimental: { viteModuleRunner: false, nodeLoader: false },
    reporters: ['verbose'],
    // Each test goes on from where the one before it ended.
    bail: 1,
    testTimeout: 10 * 60_000,
    hookTimeout: 5 * 60_000,
  },
});
