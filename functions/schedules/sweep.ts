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
  sweep,
);
