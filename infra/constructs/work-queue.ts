import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';

const defaults = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true, retentionPeriod: Duration.days(14) };

/** A queue, its dead-letter queue and the one worker that reads it. */
export class WorkQueue extends Construct {
  readonly queue: Queue;

  constructor(scope: Construct, id: string, workerTimeoutSeconds: number) {
    super(scope, id);
    this.queue = new Queue(this, 'Queue', {
      ...defaults,
      // AWS's advice, so that a throttled batch is not delivered twice.
      visibilityTimeout: Duration.seconds(6 * workerTimeoutSeconds),
      deadLetterQueue: { queue: new Queue(this, 'DeadLetters', defaults), maxReceiveCount: 5 },
    });
  }

  /** Caps concurrency on the mapping: a new AWS account refuses reserved concurrency. */
  feed(worker: IFunction, batchSize: number): void {
    worker.addEventSource(
      new SqsEventSource(this.queue, { batchSize, maxConcurrency: 2, reportBatchItemFailures: true }),
    );
  }
}
