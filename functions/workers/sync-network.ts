import { connectNetworks } from '../../shared/connections/networks.ts';
import type { Host } from '../../shared/platform/host.ts';
import { connectOutbound } from '../../shared/platform/outbound.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSealing } from '../../shared/platform/sealing.ts';
import { measurePost } from '../../shared/publishing/measure.ts';
import { runPull } from '../../shared/pulling/pull-job.ts';
import { recheckCopies } from '../../shared/pulling/recheck-job.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { deliverAlert } from '../../shared/status/deliver-alert.ts';
import { workerFunction } from '../chains/worker.ts';

const connect = (host: Host) => ({
  ...connectSearch(host),
  ...connectQueues(host),
  ...connectNetworks(host),
  ...connectSealing(host),
  ...connectOutbound(host),
});

export const handler = workerFunction(connect, async (deps, job) => {
  if (job.kind === 'alert') return deliverAlert(deps, job);
  if (job.kind === 'pull') return runPull(deps, job);
  if (job.kind === 'recheck') return recheckCopies(deps, job);
  return job.kind === 'measure' ? measurePost(deps, job) : undefined;
});
