import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/pds/*.pds.ts'],
    globalSetup: ['test/global-setup.ts', 'test/pds/install.ts'],
    experimental: { viteModuleRunner: false, nodeLoader: false },
    reporters: ['verbose'],
    testTimeout: 2 * 60_000,
    hookTimeout: 5 * 60_000,
  },
});
