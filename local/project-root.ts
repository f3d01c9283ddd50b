import { dirname, join } from 'node:path';

/** The installed package is JavaScript, and ships built what a checkout builds on demand. */
export const isPackaged = import.meta.url.endsWith('.js');

/** The checkout, or the package's dist/, where this module is in chunks/. */
export const projectRoot = dirname(import.meta.dirname);

/** For a module that is loaded by its path. It must be among the entries in scripts/package/programs.ts. */
export const modulePath = (source: string) => join(projectRoot, isPackaged ? source.replace(/\.ts$/, '.js') : source);
