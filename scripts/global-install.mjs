import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * To prepare a git dependency, npm runs `npm install` in its clone, and under `--global` passes that flag on. The inner
 * install then replaces the folder that the outer one is filling with a link to the clone, which npm is about to
 * delete. This puts back the folder and the dependencies that were in it. npm goes on to run their install scripts.
 */
export function repairGlobalInstall(clone, run) {
  const { npm_config_global, npm_config_location, npm_config_global_prefix: prefix } = process.env;
  if (npm_config_global !== 'true' && npm_config_location !== 'global') return;
  const { name, dependencies } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  // A link to any other clone is the user's own, from `npm link`.
  if (!/git-clone\w+$/.test(clone) || !existsSync(folder) || realpathSync(folder) !== clone) return;

  unlinkSync(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, dependencies }));
  run('npm', ['install', '--ignore-scripts', '--no-package-lock', '--no-audit', '--loglevel=error'], folder);
}
