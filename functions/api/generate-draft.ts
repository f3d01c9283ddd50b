import { connectNetworks } from '../../shared/connections/networks.ts';
import { draftingRoutes } from '../../shared/contract/routes/drafts.ts';
import { seedRankingRoutes } from '../../shared/contract/routes/notes.ts';
import { createDraft } from '../../shared/drafts/drafting.ts';
import { previewThresholds } from '../../shared/drafts/preview.ts';
import { editDraft, redraft } from '../../shared/drafts/revising.ts';
import { judgePairs } from '../../shared/gates/on-topic.ts';
import { bestSeeds } from '../../shared/notes/seed-ranking.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import { connectExecutions } from '../../shared/platform/executions.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(
  { ...draftingRoutes, ...seedRankingRoutes },
  (host) => ({
    ...connectSearch(host),
    ...connectChat(host),
    ...connectQueues(host),
    ...connectExecutions(host),
    ...connectNetworks(host),
  }),
  {
    createDraft: (deps, request) => createDraft(deps, request, request.body),
    editDraft: (deps, request) => editDraft(deps, request, request.params.id, request.body),
    redraft: (deps, request) => redraft(deps, request, request.params.id, request.body),
    judgeRelevance: async ({ embedder }, { account, body }) => ({
      items: await judgePairs(embedder, body.pairs, account.settings),
    }),
    bestSeeds: async (deps, { account, query }) => ({ items: await bestSeeds(deps, account, query.limit) }),
    previewThresholds: (deps, { account, body }) => previewThresholds(deps, account, body),
  },
);
