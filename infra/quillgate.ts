import { type Stack, Stage, Tags } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { deploymentVariables } from '../shared/contract/deployment.ts';
import { settingsFromEnv } from '../shared/contract/settings.ts';
import { AppStack } from './app-stack.ts';
import { DataStack } from './data-stack.ts';

export type QuillgateProps = {
  /** Names the stacks and the parameters, so that two deployments can share an account. `dev` by default. */
  stage?: string;
  /** Settings and model endpoints, by their variables' names. Anything else in it is ignored, keys included. */
  variables?: Readonly<Record<string, string | undefined>>;
};

/** A whole deployment, as the stacks `Quillgate-STAGE-Data` and `Quillgate-STAGE-App`. */
export class Quillgate extends Construct {
  readonly dataStack: Stack;
  readonly appStack: Stack;

  constructor(scope: Construct, id: string, { stage = 'dev', variables = {} }: QuillgateProps = {}) {
    super(scope, id);
    // Beside this construct, not in it. The CDK derives names and logical ids from the path, and a deployment must
    // survive a new `id`, or a move from a checkout into someone's own app.
    const { data, app } = addQuillgate(Stage.of(this) ?? this, { stage, env: variables });
    this.dataStack = data;
    this.appStack = app;
  }
}

/** @internal */
export function addQuillgate(scope: Construct, { stage, env }: { stage: string; env: NodeJS.ProcessEnv }) {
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
