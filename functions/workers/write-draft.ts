import { keepSchedule } from '../../shared/agents/autopilot.ts';
import { continueRun } from '../../shared/agents/run.ts';
import { connectNetworks } from '../../shared/connections/networks.ts';
import { writeInBackground } from '../../shared/drafts/background.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import { connectExecutions } from '../../shared/platform/executions.ts';
import type { Host } from '../../shared/platform/host.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { workerFunction } from '../chains/worker.ts';

const connect = (host: Host) => ({
  ...connectSearch(host),
  ...connectChat(host),
  ...connectQueues(host),
  ...connectExecutions(host),
  ...connectNetworks(host),
});

export const handler = workerFunction(connect, (deps, job) => {
  if (job.kind === 'schedule') return keepSchedule(deps, job);
  return job.kind === 'autopilot' ? continueRun(deps, job) : writeInBackground(deps, job);
});
