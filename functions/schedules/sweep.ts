import * as z from 'zod';
import { connectNetworks } from '../../shared/connections/networks.ts';
import { connectExecutions } from '../../shared/platform/executions.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { sweep } from '../../shared/status/sweep.ts';
import { taskFunction } from '../chains/task.ts';

export const handler = taskFunction(
  z.unknown(),
  (host) => ({ ...connectStorage(host), ...connectQueues(host), ...connectExecutions(host), ...connectNetworks(host) }),
  async (deps) => {
    const moved = await sweep(deps);
    // It runs 43,000 times a month, nearly always with nothing to say.
    if (moved.drafts + moved.jobs > 0) deps.log.info('The sweep moved work on', { event: 'swept', ...moved });
    return moved;
  },
);
