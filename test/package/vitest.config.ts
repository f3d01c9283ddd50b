import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    include: ['test/package/*.package.ts'],
    provide: { matrix: mode === 'matrix' },
    experimental: { viteModuleRunner: false, nodeLoader: false },
    reporters: ['verbose'],
    testTimeout: 5 * 60_000,
    hookTimeout: 15 * 60_000,
  },
}));
