import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, type CfnFunction, Code, LoggingFormat, RecursiveLoop, Runtime } from 'aws-cdk-lib/aws-lambda';
import { NodejsFunction, OutputFormat } from 'aws-cdk-lib/aws-lambda-nodejs';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { fromRoot, isPackaged } from '../assets.ts';

/** The package's bundles are built with these too. */
export const bundling = {
  format: OutputFormat.ESM,
  minify: true,
  keepNames: true,
  mainFields: ['module', 'main'],
  bundleAwsSDK: true,
  // Some dependencies call require(), which an ES module lacks.
  banner: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);",
};

const codeOf = (name: string, entry: string) =>
  isPackaged
    ? { code: Code.fromAsset(fromRoot(`lambda/${name}`)), handler: 'index.handler' }
    : { entry: fromRoot(entry), depsLockFilePath: fromRoot('package-lock.json'), bundling };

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
  readonly lambda: NodejsFunction;

  constructor(scope: Construct, { name, entry, timeoutSeconds, environment, queuesItself }: Props) {
    super(scope, `${constructId(name)}Function`);
    const logGroup = new LogGroup(this, 'Logs', {
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    logGroup.grantWrite(role);

    this.lambda = new NodejsFunction(this, 'Lambda', {
      ...codeOf(name, entry),
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      memorySize: 1024,
      timeout: Duration.seconds(timeoutSeconds),
      // A long job goes on page by page through its own queue, which Lambda would stop as a loop at the 16th page.
      recursiveLoop: queuesItself ? RecursiveLoop.ALLOW : undefined,
      role,
      logGroup,
      loggingFormat: LoggingFormat.JSON,
      environment: { ...environment, POWERTOOLS_SERVICE_NAME: name },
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
