import { join } from 'node:path';
import { build } from 'vite';
import { projectRoot } from '../project-root.ts';

// A process of its own, so that the bundler's memory does not stay with the runtime.
await build({
  configFile: join(projectRoot, 'web', 'vite.config.ts'),
  configLoader: 'native',
  build: { outDir: process.argv[2], emptyOutDir: true },
});
