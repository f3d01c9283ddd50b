import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { isolateFromAws } from '../aws/isolation.ts';
import { builtFolder } from '../build-cache.ts';
import { isPackaged, projectRoot } from '../project-root.ts';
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
  return templatesIn(folder);
}

async function templatesIn(folder: string): Promise<Templates> {
  const templates: Templates = {};
  for (const file of (await readdir(folder)).sort()) {
    const stack = /^(.+)\.template\.json$/.exec(file)?.[1];
    if (stack) templates[stack] = templateSchema.parse(JSON.parse(await readFile(join(folder, file), 'utf8')));
  }
  return templates;
}

/** The stack of the stage `local`, synthesized only when its sources have changed. */
export async function localTemplates(onSynthesis?: () => void): Promise<Templates> {
  if (isPackaged) return templatesIn(join(projectRoot, 'templates'));
  const folder = await builtFolder('templates', SOURCES, (folder) => {
    onSynthesis?.();
    return synthesize('local', folder);
  });
  return templatesIn(folder);
}
