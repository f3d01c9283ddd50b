import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';

const defaults = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true, retentionPeriod: Duration.days(14) };

/** One for all the queues, and so one alarm: a message names a job, whose kind says where it belongs. */
export const addDeadLetterQueue = (scope: Construct) => new Queue(scope, 'DeadLetters', defaults);

/** A queue and the one worker that reads it. */
export class WorkQueue extends Construct {
  readonly queue: Queue;

  constructor(scope: Construct, id: string, props: { deadLetters: Queue; workerTimeoutSeconds: number }) {
    super(scope, id);
    this.queue = new Queue(this, 'Queue', {
      ...defaults,
      // AWS's advice, so that a throttled batch is not delivered twice.
      visibilityTimeout: Duration.seconds(6 * props.workerTimeoutSeconds),
      deadLetterQueue: { queue: props.deadLetters, maxReceiveCount: 5 },
    });
  }

  /** Caps concurrency on the mapping: a new AWS account refuses reserved concurrency. */
  feed(worker: IFunction, batchSize: number): void {
    worker.addEventSource(
      new SqsEventSource(this.queue, { batchSize, maxConcurrency: 2, reportBatchItemFailures: true }),
    );
  }
}
