import { CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import { type QueueName, queueVariables, secretNames } from '../shared/contract/deployment.ts';
import { Api } from './constructs/api.ts';
import { QuillgateFunction } from './constructs/function.ts';
import { Publishing } from './constructs/publishing.ts';
import { Site } from './constructs/site.ts';
import { WorkQueue } from './constructs/work-queue.ts';
import { type FunctionName, functions } from './functions.ts';

type Props = { stage: string; table: ITable; bucket: IBucket; variables: Record<string, string> };

/** Everything that can be deleted and deployed again without losing data. */
export class AppStack extends Stack {
  constructor(scope: Construct, id: string, { stage, table, bucket, variables }: Props) {
    super(scope, id, { description: "Quillgate's API, workers and publishing" });
    const parameterPrefix = `/quillgate/${stage}`;
    const parameterArn = (name: string) =>
      this.formatArn({ service: 'ssm', resource: `parameter${parameterPrefix}/${name}` });

    const queues: Record<QueueName, WorkQueue> = {
      notes: new WorkQueue(this, 'Notes', functions['extract-seeds'].timeoutSeconds),
      index: new WorkQueue(this, 'Index', functions['index-items'].timeoutSeconds),
      drafts: new WorkQueue(this, 'Drafts', functions['write-draft'].timeoutSeconds),
      network: new WorkQueue(this, 'Network', functions['sync-network'].timeoutSeconds),
    };

    const add = (name: FunctionName): QuillgateFunction => {
      const { folder, timeoutSeconds, secrets = [], sendsTo = [], ...may } = functions[name];
      const fn = new QuillgateFunction(this, {
        name,
        entry: `functions/${folder}/${name}.ts`,
        timeoutSeconds,
        queuesItself: folder === 'workers',
        environment: {
          ...variables,
          ...Object.fromEntries(sendsTo.map((queue) => [queueVariables[queue], queues[queue].queue.queueUrl])),
          ...(may.images && { BUCKET_NAME: bucket.bucketName }),
          TABLE_NAME: table.tableName,
          PARAMETER_PREFIX: parameterPrefix,
        },
      });
      const queueArns = sendsTo.map((queue) => queues[queue].queue.queueArn);
      fn.allow(
        may.table.map((action) => `dynamodb:${action}`),
        [table.tableArn],
      );
      if (may.table.includes('Query')) fn.allow(['dynamodb:Query'], [`${table.tableArn}/index/*`]);
      fn.allow(may.images?.map((action) => `s3:${action}`) ?? [], [bucket.arnForObjects('images/*')]);
      fn.allow(
        ['ssm:GetParameters'],
        secrets.map((secret) => parameterArn(secretNames[secret])),
      );
      fn.allow(['sqs:SendMessage'], queueArns);
      if (may.measuresQueues) fn.allow(['sqs:GetQueueAttributes'], queueArns);
      return fn;
    };
    const names = Object.keys(functions) as FunctionName[];
    const built = Object.fromEntries(names.map((name) => [name, add(name)])) as Record<FunctionName, QuillgateFunction>;
    const lambda = (name: FunctionName) => built[name].lambda;

    queues.notes.feed(lambda('extract-seeds'), 5);
    queues.index.feed(lambda('index-items'), 1);
    queues.drafts.feed(lambda('write-draft'), 1);
    queues.network.feed(lambda('sync-network'), 1);

    const { stateMachine } = new Publishing(this, 'Publishing', {
      verify: lambda('verify-draft'),
      send: lambda('send-draft'),
      record: lambda('record-outcome'),
    });
    for (const name of names.filter((name) => functions[name].startsPublishing)) {
      stateMachine.grantStartExecution(lambda(name));
      lambda(name).addEnvironment('STATE_MACHINE_ARN', stateMachine.stateMachineArn);
    }

    new Rule(this, 'EveryMinute', {
      schedule: Schedule.rate(Duration.minutes(1)),
      targets: [new LambdaFunction(lambda('sweep'), { retryAttempts: 0 })],
    });

    const { url: apiUrl } = new Api(this, 'Api', { stage, lambda });
    new CfnOutput(this, 'ApiUrl', { value: apiUrl });
    new CfnOutput(this, 'SiteUrl', { value: new Site(this, 'Site', { apiUrl }).url });
    new CfnOutput(this, 'ParameterPrefix', { value: parameterPrefix });
  }
}
