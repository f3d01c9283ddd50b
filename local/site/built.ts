import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { builtFolder } from '../build-cache.ts';

const SOURCES = ['web/**/*.*', 'shared/{contract,files,meaning,network-rules}/**/*.*', 'package-lock.json'];

/** The folder that holds the web app, built only when its sources have changed. */
export const builtSite = () =>
  builtFolder('site', SOURCES, async (folder) => {
    const env = { ...process.env, NODE_ENV: 'production' };
    await promisify(execFile)(process.execPath, [join(import.meta.dirname, 'build.ts'), folder], { env });
  });
