import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { JobMessage } from '../../shared/contract/messages.ts';
import { leaseJob, type Work } from '../../shared/jobs/lease.ts';
import type { PayingJob } from '../../shared/jobs/unpaid.ts';
import type { Host } from '../../shared/platform/host.ts';
import type { Queues } from '../../shared/platform/queues.ts';
import type { Storage } from '../../shared/platform/storage.ts';
import { defineHandler, LET_LAMBDA_TIME_OUT } from './handler.ts';
import { paidBy, payerOfJob } from './payer.ts';

/**
 * A function that SQS calls. A failure of the work is stored with its job, which arranges its own next try; a
 * message fails, alone, only when it is malformed or the table could not be told.
 */
export function workerFunction<Deps extends Storage & Queues>(
  connect: (host: Host) => Deps,
  work: (deps: Deps, job: PayingJob) => ReturnType<Work>,
) {
  return defineHandler<SQSEvent, SQSBatchResponse>((host) => {
    const deps = connect(host);
    const paidWork: Work = (job) =>
      paidBy(
        deps,
        () => payerOfJob(deps, job),
        () => work(deps, job),
      );
    return middy<SQSEvent, SQSBatchResponse>(LET_LAMBDA_TIME_OUT).handler(async ({ Records }) => {
      const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
      const failing =
        ({ messageId }: SQSRecord) =>
        (error: unknown) => {
          host.log.error('A message failed', { messageId, error });
          batchItemFailures.push({ itemIdentifier: messageId });
        };
      const lease = async ({ body }: SQSRecord) => leaseJob(deps, JobMessage.parse(JSON.parse(body)));

      // All are claimed at once, so that the sweep can tell a job that waits its turn from one that was lost.
      const leased = await Promise.all(
        Records.map(async (record) => ({ record, run: await lease(record).catch(failing(record)) })),
      );
      for (const { record, run } of leased) await run?.(paidWork).catch(failing(record));
      return { batchItemFailures };
    });
  });
}
