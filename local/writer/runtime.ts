import { join } from 'node:path';
import { installLocked } from '../locked-install.ts';
import { StartupError } from '../startup-error.ts';
import { writerFolder } from './folder.ts';
import manifest from './runtime/package.json' with { type: 'json' };
import lock from './runtime/package-lock.json' with { type: 'json' };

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
  const platform = `${process.platform}-${process.arch}`;
  const binary = BINARIES[platform];
  if (!binary) throw new StartupError(`The embedded writer has no build for ${platform}. Set CHAT_BASE_URL instead.`);

  // Every binary is optional, CUDA's included. Requiring one lets npm omit the rest, and the lock still vouches for it.
  const dependencies = { ...manifest.dependencies, [`@node-llama-cpp/${binary}`]: VERSION };
  // Its install script, which is not run, would fetch llama.cpp's source and compile it if the binary did not load.
  await installLocked(runtimeFolder(), { name: 'node-llama-cpp', manifest: { ...manifest, dependencies }, lock });
}
