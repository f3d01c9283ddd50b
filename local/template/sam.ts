import * as z from 'zod';
import { reachedAs } from '../aws/ssm.ts';
import type { Template } from './templates.ts';

type Variables = Record<string, string>;

/**
 * The contents of `--env-vars`, and a copy of the template that declares each of those variables. SAM overrides only
 * what a template declares, and a deployable template may not declare AWS_ACCESS_KEY_ID.
 */
export function prepareForSam(original: Template, envOf: (functionName: string) => Variables, host: string) {
  const template = structuredClone(original);
  const variables: Record<string, Variables> = {};
  for (const [id, resource] of Object.entries(template.Resources)) {
    if (resource.Type !== 'AWS::Lambda::Function') continue;
    const env = envOf(z.string().parse(resource.Metadata?.['quillgate:name']));
    variables[id] = {
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, reachedAs(host, value)])),
      // SAM hands the user's own credentials to the container. The key and secret are replaced above; this is the rest.
      AWS_SESSION_TOKEN: '',
    };
    const declared = Object.fromEntries(Object.keys(variables[id]).map((name) => [name, '']));
    resource.Properties = { ...resource.Properties, Environment: { Variables: declared } };
  }
  return { template, variables };
}
