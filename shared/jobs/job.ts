import type { QueueName } from '../contract/deployment.ts';
import type { JobMessage } from '../contract/messages.ts';

export const queueOf = {
  note: 'notes',
  posts: 'index',
  history: 'index',
  passages: 'index',
  rebuild: 'index',
  retention: 'index',
  erase: 'index',
  draft: 'drafts',
  schedule: 'drafts',
  autopilot: 'drafts',
  measure: 'network',
  pull: 'network',
  recheck: 'network',
  alert: 'network',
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
