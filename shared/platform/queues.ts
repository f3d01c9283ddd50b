import { GetQueueAttributesCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { type QueueName, queueVariables } from '../contract/deployment.ts';
import type { JobMessage } from '../contract/messages.ts';
import { awsConfig, required } from './aws.ts';
import type { Host } from './host.ts';

export function connectQueues(host: Host) {
  const client = new SQSClient({ ...awsConfig(host), useQueueUrlAsEndpoint: false });
  const url = (queue: QueueName) => required(host, queueVariables[queue]);
  return {
    queues: {
      async send(queue: QueueName, message: JobMessage, DelaySeconds = 0): Promise<void> {
        await client.send(
          new SendMessageCommand({ QueueUrl: url(queue), MessageBody: JSON.stringify(message), DelaySeconds }),
        );
      },
      /** How many messages no worker has taken yet. */
      async backlog(queue: QueueName): Promise<number> {
        const { Attributes } = await client.send(
          new GetQueueAttributesCommand({ QueueUrl: url(queue), AttributeNames: ['ApproximateNumberOfMessages'] }),
        );
        return Number(Attributes?.ApproximateNumberOfMessages);
      },
    },
  };
}
export type Queues = ReturnType<typeof connectQueues>;
