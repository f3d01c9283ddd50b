import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  Architecture,
  type CfnFunction,
  Code,
  Function as LambdaFunction,
  LoggingFormat,
  RecursiveLoop,
  Runtime,
} from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { functionFolder } from '../assets.ts';

/** `generate-draft` becomes `GenerateDraft`. */
export const constructId = (name: string) => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

type Props = {
  name: string;
  entry: string;
  timeoutSeconds: number;
  environment: Record<string, string>;
  queuesItself: boolean;
};

/** A Lambda with a role and a log group of its own. The role starts out able to write to that group and no more. */
export class QuillgateFunction extends Construct {
  readonly lambda: LambdaFunction;

  constructor(scope: Construct, { name, entry, timeoutSeconds, environment, queuesItself }: Props) {
    super(scope, `${constructId(name)}Function`);
    const logGroup = new LogGroup(this, 'Logs', {
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    logGroup.grantWrite(role);

    this.lambda = new LambdaFunction(this, 'Lambda', {
      code: Code.fromAsset(functionFolder(this, name)),
      handler: 'index.handler',
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      memorySize: 1024,
      timeout: Duration.seconds(timeoutSeconds),
      // A long job goes on page by page through its own queue, which Lambda would stop as a loop at the 16th page.
      recursiveLoop: queuesItself ? RecursiveLoop.ALLOW : undefined,
      role,
      logGroup,
      loggingFormat: LoggingFormat.JSON,
      environment,
    });

    const resource = this.lambda.node.defaultChild as CfnFunction;
    // `sam local invoke` takes the logical id, so it should be one that a person can type.
    resource.overrideLogicalId(constructId(name));
    // The laptop runtime finds the source through these.
    resource.addMetadata('quillgate:name', name);
    resource.addMetadata('quillgate:entry', entry);
  }

  allow(actions: readonly string[], resources: readonly string[]): void {
    if (actions.length === 0 || resources.length === 0) return;
    this.lambda.addToRolePolicy(new PolicyStatement({ actions: [...actions], resources: [...new Set(resources)] }));
  }
}
