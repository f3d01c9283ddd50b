import { isolateFromAws } from '../local/aws/isolation.ts';
import { prepareModels } from '../local/models/prepare.ts';
import { localTemplates } from '../local/template/templates.ts';

/** Does the slow, cached work once, instead of in every worker. The workers inherit the isolated environment. */
export async function setup(): Promise<void> {
  isolateFromAws();
  await Promise.all([prepareModels(), localTemplates()]);
}
