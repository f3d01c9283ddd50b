import { join } from 'node:path';
import { isolateFromAws } from '../local/aws/isolation.ts';
import { prepareModels } from '../local/models/prepare.ts';
import { projectRoot } from '../local/project-root.ts';
import { localTemplates } from '../local/template/templates.ts';

/** Does the slow, cached work once, instead of in every worker. The workers inherit the isolated environment. */
export async function setup(): Promise<void> {
  isolateFromAws();
  process.env.NODE_COMPILE_CACHE = join(projectRoot, '.cache', 'node');
  await Promise.all([prepareModels(), localTemplates()]);
}
