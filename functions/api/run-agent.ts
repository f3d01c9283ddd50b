import { getAutopilot, putAutopilot, startRun } from '../../shared/agents/autopilot.ts';
import { decide } from '../../shared/agents/decide.ts';
import { connectNetworks } from '../../shared/connections/networks.ts';
import { agentRoutes } from '../../shared/contract/routes/agents.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import { connectExecutions } from '../../shared/platform/executions.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(
  agentRoutes,
  (host) => ({
    ...connectSearch(host),
    ...connectChat(host),
    ...connectQueues(host),
    ...connectExecutions(host),
    ...connectNetworks(host),
  }),
  {
    decide: (deps, request) => decide(deps, request, request.body),
    putAutopilot: (deps, { account, body }) => putAutopilot(deps, account.id, body),
    getAutopilot: (deps, { account }) => getAutopilot(deps, account),
    runAutopilot: (deps, { account }) => startRun(deps, account.id),
  },
);
