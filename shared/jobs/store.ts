import type { QueueName } from '../contract/deployment.ts';
import type { JobMessage } from '../contract/messages.ts';
import { dueKey } from '../platform/due.ts';
import { MINUTE } from '../platform/durations.ts';
import type { Item, Key } from '../platform/rows.ts';

export const queueOf = {
  note: 'notes',
  posts: 'index',
  history: 'index',
  passages: 'index',
  rebuild: 'index',
  draft: 'drafts',
} as const satisfies Record<string, QueueName>;
export type JobKind = keyof typeof queueOf;

/** Work that the API has accepted. The row is the promise to do it; its message only wakes a worker. */
export type Job = JobMessage & {
  kind: JobKind;
  /** The id of the account or the collection. */
  subject: string;
  /** What to work on. */
  ids: string[];
  attempts: number;
  /** A worker's lease, or the pause before the next try. */
  busyUntil?: number;
  /** Why it is not done yet. */
  delay?: string;
};

export const jobsOf = (owner: string) => `JOBS#${owner}`;
export const jobKey = ({ owner, id }: JobMessage): Key => ({ pk: jobsOf(owner), sk: id });

export function jobItem(job: Job, now: number): Item<Job> {
  const due = job.busyUntil
    ? dueKey('jobs', job.id, job.busyUntil)
    : // Longer than an API function lives, so its rows are all written before the sweep can pick the job up.
      dueKey(`queue:${queueOf[job.kind]}`, job.id, now + MINUTE);
  return { key: jobKey(job), data: job, indexes: { due } };
}
