import {
  CloudFormationClient,
  type Stack as Described,
  DescribeStackResourceCommand,
  DescribeStacksCommand,
} from '@aws-sdk/client-cloudformation';
import { GetFunctionConfigurationCommand, LambdaClient } from '@aws-sdk/client-lambda';
import * as z from 'zod';
import type { QueueName } from '../../shared/contract/deployment.ts';
import { Failure } from '../failure.ts';
import { awsConfig, awsFailure } from './aws.ts';
import { deployCommand } from './options.ts';

const Address = z.string().overwrite((url) => url.replace(/\/+$/, ''));

const Outputs = z.object({
  ApiUrl: Address,
  SiteUrl: Address.optional(),
  ParameterPrefix: z.string(),
  StateMachineArn: z.string(),
  NotesQueueUrl: z.string(),
  IndexQueueUrl: z.string(),
  DraftsQueueUrl: z.string(),
  NetworkQueueUrl: z.string(),
  DeadLetterQueueUrl: z.string(),
});

export type Stack = { name: string; stage: string; region: string; status: string; outputs: z.output<typeof Outputs> };

/** Each queue's output, and its worker's logical id. */
export const queues = {
  notes: { output: 'NotesQueueUrl', worker: 'ExtractSeeds' },
  index: { output: 'IndexQueueUrl', worker: 'IndexItems' },
  drafts: { output: 'DraftsQueueUrl', worker: 'WriteDraft' },
  network: { output: 'NetworkQueueUrl', worker: 'SyncNetwork' },
} as const satisfies Record<QueueName, unknown>;

const PREFIX = 'Quillgate-';

function stackOf({ StackName: name = '', StackStatus, Outputs: given = [] }: Described, region: string) {
  const { data: outputs } = Outputs.safeParse(Object.fromEntries(given.map((o) => [o.OutputKey, o.OutputValue])));
  return outputs && { name, stage: name.slice(PREFIX.length), region, status: String(StackStatus), outputs };
}

export async function readStack(stage: string): Promise<Stack> {
  const client = new CloudFormationClient(awsConfig());
  const name = PREFIX + stage;
  const answer = await client.send(new DescribeStacksCommand({ StackName: name })).catch((error) => {
    if (!/does not exist/.test(error.message)) awsFailure('cloudformation:DescribeStacks')(error);
  });
  const region = await client.config.region();
  const described = answer?.Stacks?.[0];
  if (!described)
    throw new Failure(
      'refused',
      `There is no stack ${name} in ${region}. Run ${deployCommand(stage)}, or check --stage, AWS_REGION and AWS_PROFILE.`,
    );
  const stack = stackOf(described, region);
  if (stack) return stack;
  throw new Failure(
    'refused',
    `The stack ${name} is ${described.StackStatus}, and lacks Quillgate's outputs. Let ${deployCommand(stage)} finish.`,
  );
}

/** The region's stack that answers at this address. */
export async function findStack(url: string): Promise<Stack | undefined> {
  const client = new CloudFormationClient(awsConfig());
  let NextToken: string | undefined;
  do {
    const page = await client
      .send(new DescribeStacksCommand({ NextToken }))
      .catch(awsFailure('cloudformation:DescribeStacks'));
    const region = await client.config.region();
    const found = page.Stacks?.filter(({ StackName }) => StackName?.startsWith(PREFIX))
      .map((described) => stackOf(described, region))
      .find((stack) => stack?.outputs.ApiUrl === url || stack?.outputs.SiteUrl === url);
    if (found) return found;
    NextToken = page.NextToken;
  } while (NextToken);
  return undefined;
}

export async function functionName(stack: Stack, logicalId: string): Promise<string | undefined> {
  const { StackResourceDetail } = await new CloudFormationClient(awsConfig())
    .send(new DescribeStackResourceCommand({ StackName: stack.name, LogicalResourceId: logicalId }))
    .catch(awsFailure('cloudformation:DescribeStackResource'));
  return StackResourceDetail?.PhysicalResourceId;
}

/** What the functions were deployed with, which need not be what this shell has. All get the same settings. */
export async function deployedVariables(stack: Stack): Promise<Record<string, string>> {
  const FunctionName = await functionName(stack, queues.notes.worker);
  const { Environment } = await new LambdaClient(awsConfig())
    .send(new GetFunctionConfigurationCommand({ FunctionName }))
    .catch(awsFailure('lambda:GetFunctionConfiguration'));
  if (Environment?.Variables) return Environment.Variables;
  throw new Failure('unauthorised', `The variables of ${FunctionName} cannot be read: ${Environment?.Error?.Message}`);
}
