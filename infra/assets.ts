import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Stack, Stage } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

/** The installed package is JavaScript, and ships built what a checkout builds on demand. */
export const isPackaged = import.meta.url.endsWith('.js');

/** From the checkout's root, or from the package's dist/. */
export const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The built web app. A stack that is not being bundled is never uploaded, so it gets a small folder in its place. */
export function siteFolder(scope: Construct): string {
  if (isPackaged) return fromRoot('site');
  if (!Stack.of(scope).bundlingRequired) return fromRoot('web/public');
  // Constructs are synchronous, and the build is not.
  return execFileSync(process.execPath, [fromRoot('local/site/print-folder.ts')], { encoding: 'utf8' }).trim();
}

const bundled = new WeakSet<Construct>();

/** A function's bundle. All of an app's are made at once, beside its templates. */
export function functionFolder(scope: Construct, name: string): string {
  if (isPackaged) return fromRoot(`lambda/${name}`);
  const stage = Stage.of(scope);
  if (!stage || !Stack.of(scope).bundlingRequired) return fromRoot('functions/schedules');
  const folder = resolve(stage.outdir, 'quillgate-functions');
  if (!bundled.has(stage))
    execFileSync(process.execPath, [fromRoot('infra/write-bundles.ts'), folder], { stdio: ['ignore', 2, 2] });
  bundled.add(stage);
  return join(folder, name);
}
