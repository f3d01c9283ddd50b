import type { QueueName } from '../../shared/contract/deployment.ts';

const kinds: Record<QueueName, string[]> = {
  notes: ['note'],
  index: ['posts', 'history', 'passages', 'rebuild', 'retention', 'erase'],
  drafts: ['draft', 'schedule', 'autopilot'],
  network: ['measure', 'pull', 'recheck', 'alert'],
};

/** A job's id begins with its kind. A test holds this to the workers' own table, in shared/jobs/job.ts. */
export const queueOfKind = new Map(
  Object.entries(kinds).flatMap(([queue, names]) => names.map((kind) => [kind, queue as QueueName])),
);
