import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../local/models/download.ts';
import { fingerprint } from '../../shared/platform/ids.ts';

const here = (file) => join(import.meta.dirname, file);

/** Holds @atproto/dev-env, which is too heavy for everyone to install. If it exists, it is complete. */
export const pdsFolder = join(cacheFolder(), 'pds', fingerprint(readFileSync(here('package-lock.json'), 'utf8')));

export function setup() {
  if (existsSync(pdsFolder)) return;
  console.error(`Installing @atproto/dev-env (about 500 MB) into ${pdsFolder}…`);
  mkdirSync(join(pdsFolder, '..'), { recursive: true });
  const partial = mkdtempSync(`${pdsFolder}.partial-`);
  try {
    for (const file of ['package.json', 'package-lock.json']) copyFileSync(here(file), join(partial, file));
    const { status } = spawnSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: partial,
      stdio: ['ignore', 2, 2],
      shell: true,
    });
    if (status !== 0) throw new Error('npm could not install @atproto/dev-env. Its reason is above.');
    renameSync(partial, pdsFolder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}
