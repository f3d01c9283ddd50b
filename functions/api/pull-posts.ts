import { connectNetworks } from '../../shared/connections/networks.ts';
import { pullingRoutes } from '../../shared/contract/routes/pulling.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { fetchPost } from '../../shared/pulling/fetch-post.ts';
import { getPull, startPull } from '../../shared/pulling/pulls.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(
  pullingRoutes,
  (host) => ({ ...connectStorage(host), ...connectQueues(host), ...connectNetworks(host) }),
  {
    fetchPost: (deps, { account, body }) => fetchPost(deps, account, body),
    startPull: (deps, { account, body }) => startPull(deps, account, body),
    getPull: (deps, { account }) => getPull(deps, account),
  },
);
