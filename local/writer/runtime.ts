import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StartupError } from '../startup-error.ts';
import { writerFolder } from './folder.ts';
import manifest from './runtime/package.json' with { type: 'json' };

const VERSION = manifest.dependencies['node-llama-cpp'];

const BINARIES: Record<string, string> = {
  'darwin-arm64': 'mac-arm64-metal',
  'darwin-x64': 'mac-x64',
  'linux-arm64': 'linux-arm64',
  'linux-x64': 'linux-x64',
  'win32-arm64': 'win-arm64',
  'win32-x64': 'win-x64',
};

/** Holds node-llama-cpp, which is too heavy for everyone to install. If it exists, it is complete. */
export function runtimeFolder(): string {
  return join(writerFolder(), `node-llama-cpp-${VERSION}`);
}

export async function installRuntime(): Promise<void> {
  const folder = runtimeFolder();
  if (existsSync(folder)) return;
  const platform = `${process.platform}-${process.arch}`;
  const binary = BINARIES[platform];
  if (!binary) throw new StartupError(`The embedded writer has no build for ${platform}. Set CHAT_BASE_URL instead.`);

  await mkdir(writerFolder(), { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    // Every binary is optional, CUDA's included. Requiring one lets npm omit the rest, and the lock still vouches for it.
    const dependencies = { ...manifest.dependencies, [`@node-llama-cpp/${binary}`]: VERSION };
    await writeFile(join(partial, 'package.json'), JSON.stringify({ ...manifest, dependencies }));
    await copyFile(new URL('runtime/package-lock.json', import.meta.url), join(partial, 'package-lock.json'));
    // Its install script would fetch llama.cpp's source and compile it if the binary did not load.
    const npm = spawn('npm ci --omit=optional --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: partial,
      stdio: ['ignore', 2, 2],
      shell: true,
    });
    const [status] = await once(npm, 'exit');
    if (status !== 0) throw new StartupError('npm could not install node-llama-cpp. Its reason is above.');
    await rename(partial, folder).catch((error: unknown) => {
      // Another install finished first.
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
