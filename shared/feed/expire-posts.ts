import { getCollection } from '../collections/collections.ts';
import { deletePostsBefore } from '../collections/posts.ts';
import type { Job } from '../jobs/job.ts';
import type { Later } from '../jobs/lease.ts';
import { DAY, HOUR } from '../platform/durations.ts';
import type { Queues } from '../platform/queues.ts';
import type { Storage } from '../platform/storage.ts';

// About 2,000 posts, well inside a worker's time.
const BATCHES_PER_RUN = 20;

/** Deletes the posts that have outlived their collection's retention period, and recurs for as long as it has one. */
export async function expirePosts(deps: Storage & Queues, { subject }: Job): Promise<Later | undefined> {
  for (let batch = 0; batch < BATCHES_PER_RUN; batch++) {
    // Read each time, so that lifting the period stops a long deletion.
    const { retentionDays } = await getCollection(deps, subject);
    if (retentionDays === null) return undefined;
    const more = await deletePostsBefore(deps, subject, deps.now() - retentionDays * DAY);
    if (!more) return { until: deps.now() + HOUR };
  }
  return { until: deps.now() };
}
