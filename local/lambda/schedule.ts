import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { accountId, region } from '../aws/account.ts';
import type { Schedule } from '../template/blueprint.ts';

export function scheduledEvent({ arn, input }: Schedule, now: number): unknown {
  if (input !== undefined) return JSON.parse(input);
  return {
    version: '0',
    id: randomUUID(),
    'detail-type': 'Scheduled Event',
    source: 'aws.events',
    account: accountId,
    time: new Date(now).toISOString().replace(/\.\d+Z$/, 'Z'),
    region,
    resources: [arn],
    detail: {},
  };
}

/** Runs `job` now and then every `everyMs`, never two at once, until `signal` aborts. */
export async function repeat(job: () => Promise<unknown>, everyMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await Promise.all([job(), sleep(everyMs, undefined, { signal }).catch(() => {})]);
  }
}
