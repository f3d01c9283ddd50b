import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { glob, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { isolateFromAws } from '../aws/isolation.ts';
import { projectRoot } from '../project-root.ts';
import { StartupError } from '../startup-error.ts';

const fields = z.record(z.string(), z.unknown());
const templateSchema = z.looseObject({
  Resources: z.record(
    z.string(),
    z.looseObject({ Type: z.string(), Properties: fields.optional(), Metadata: fields.optional() }),
  ),
  Outputs: z
    .record(z.string(), z.looseObject({ Value: z.unknown(), Export: z.object({ Name: z.string() }).optional() }))
    .optional(),
});
export type Template = z.infer<typeof templateSchema>;
/** By stack name. */
export type Templates = Record<string, Template>;

const SOURCES = ['infra/**/*.*', 'shared/contract/**/*.*', 'local/template/synthesize.ts', '{cdk,package-lock}.json'];
const cacheFolder = join(projectRoot, '.cache', 'templates');
const STALE_AFTER_MS = 24 * 3_600_000;

async function sourceHash(): Promise<string> {
  const hash = createHash('sha256');
  for (const file of (await Array.fromAsync(glob(SOURCES, { cwd: projectRoot }))).sort()) {
    hash.update(`${file}\0`).update(await readFile(join(projectRoot, file)));
  }
  return hash.digest('hex').slice(0, 20);
}

/** Runs the CDK app into `folder`, under the feature flags of cdk.json. */
export async function synthesize(stage: string, folder: string, { bundle = false } = {}): Promise<Templates> {
  const env = { ...process.env };
  isolateFromAws(env);
  const settings = join(projectRoot, 'cdk.json');
  if (existsSync(settings)) {
    env.CDK_CONTEXT_JSON = JSON.stringify(JSON.parse(await readFile(settings, 'utf8')).context ?? {});
  }
  const script = [join(import.meta.dirname, 'synthesize.ts'), stage, folder, ...(bundle ? ['--bundle'] : [])];
  await promisify(execFile)(process.execPath, script, { cwd: projectRoot, env }).catch((cause) => {
    throw new StartupError(`The CDK app in infra/ did not synthesize:\n${cause.stderr || cause.message}`, { cause });
  });

  const templates: Templates = {};
  for (const file of (await readdir(folder)).sort()) {
    const stack = /^(.+)\.template\.json$/.exec(file)?.[1];
    if (stack) templates[stack] = templateSchema.parse(JSON.parse(await readFile(join(folder, file), 'utf8')));
  }
  return templates;
}

/** The stacks of the stage `local`, synthesized only when their sources have changed. */
export async function localTemplates(onSynthesis?: () => void): Promise<Templates> {
  const file = join(cacheFolder, `${await sourceHash()}.json`);
  try {
    return z.record(z.string(), templateSchema).parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    onSynthesis?.();
  }

  await mkdir(cacheFolder, { recursive: true });
  await dropStaleEntries();
  const scratch = await mkdtemp(join(cacheFolder, 'synth-'));
  try {
    const templates = await synthesize('local', scratch);
    // Renamed into place, so that a start beside this one never reads half a file.
    await writeFile(join(scratch, 'all.json'), JSON.stringify(templates));
    await rename(join(scratch, 'all.json'), file);
    return templates;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function dropStaleEntries(): Promise<void> {
  for (const name of await readdir(cacheFolder)) {
    const path = join(cacheFolder, name);
    const entry = await stat(path).catch(() => undefined);
    if (entry && Date.now() - entry.mtimeMs > STALE_AFTER_MS) await rm(path, { recursive: true, force: true });
  }
}
