import type { Job } from '../jobs/job.ts';
import type { Later } from '../jobs/lease.ts';
import type { Outbound } from '../platform/outbound.ts';
import type { Sealing } from '../platform/sealing.ts';
import type { Storage } from '../platform/storage.ts';

export async function deliverAlert(_deps: Storage & Sealing & Outbound, _job: Job): Promise<Later | undefined> {
  return undefined;
}
