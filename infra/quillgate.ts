import { Tags } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { deploymentVariables } from '../shared/contract/deployment.ts';
import { settingsFromEnv } from '../shared/contract/settings.ts';
import { AppStack } from './app-stack.ts';
import { DataStack } from './data-stack.ts';

export type QuillgateProps = {
  /** Names the stacks and the parameters, so that two deployments can share an account. */
  stage: string;
  /** Where settings and model endpoints are read from. Keys in it are ignored. */
  env: Readonly<Record<string, string | undefined>>;
};

export function addQuillgate(scope: Construct, { stage, env }: QuillgateProps): { data: DataStack; app: AppStack } {
  if (!/^[a-z][a-z0-9-]{0,19}$/.test(stage))
    throw new Error(
      `The stage "${stage}" must be 1 to 20 lower-case letters, digits or hyphens, starting with a letter`,
    );
  // A bad setting should stop the deployment, not the first request.
  settingsFromEnv(env);
  const variables = Object.fromEntries(deploymentVariables.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));

  const data = new DataStack(scope, `Quillgate-${stage}-Data`);
  const app = new AppStack(scope, `Quillgate-${stage}-App`, {
    stage,
    table: data.table,
    bucket: data.bucket,
    variables,
  });
  for (const stack of [data, app]) Tags.of(stack).add('quillgate:stage', stage);
  return { data, app };
}
