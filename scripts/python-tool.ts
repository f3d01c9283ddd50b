import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** For checks only: the product needs no Python. Each is a package on PyPI and the command that it installs. */
const versions = { 'cfn-lint': '1.64.0', ministack: '1.5.33' };

const isWindows = process.platform === 'win32';
const program = (folder: string, name: string) => join(folder, isWindows ? `${name}.exe` : name);

function run(command: string, args: string[], failure: string): void {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error(`${failure} (${error?.message ?? 'the reason is above'}).`, { cause: error });
}

/** The path of the command: the one on the PATH, or else the pinned version, which is installed under .cache/. */
export function pythonTool(name: keyof typeof versions): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = folders.map((folder) => program(folder, name)).find(existsSync);
  if (found) return found;

  const venv = join(import.meta.dirname, '..', '.cache', 'python', `${name}-${versions[name]}`);
  const commands = join(venv, isWindows ? 'Scripts' : 'bin');
  // A venv cannot be built elsewhere and renamed, so this marks one that is complete.
  const stamp = join(venv, 'installed');
  if (!existsSync(stamp)) {
    console.error(`Installing ${name} ${versions[name]} into ${venv}…`);
    rmSync(venv, { recursive: true, force: true });
    const needs = `${name} is not on the PATH, and installing it needs Python 3.11 or later with venv`;
    run(isWindows ? 'python' : 'python3', ['-m', 'venv', venv], needs);
    const install = ['install', '--quiet', '--no-compile', '--disable-pip-version-check', `${name}==${versions[name]}`];
    run(program(commands, 'pip'), install, `pip could not install ${name}`);
    writeFileSync(stamp, '');
  }
  return program(commands, name);
}
