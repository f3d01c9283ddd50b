import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/simulation/*.simulation.ts'], globalSetup: ['test/global-setup.ts'] },
});
