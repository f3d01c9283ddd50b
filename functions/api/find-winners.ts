import { winnerRoutes } from '../../shared/contract/routes/winners.ts';
import { countBlocks } from '../../shared/gates/block-counts.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { forecast } from '../../shared/winners/forecast.ts';
import { listHistory } from '../../shared/winners/history.ts';
import { getInsights } from '../../shared/winners/insights.ts';
import { getTimeline } from '../../shared/winners/timeline.ts';
import { findWinners } from '../../shared/winners/winners.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(winnerRoutes, connectSearch, {
  findWinners: async (deps, { account, query }) => ({
    items: (await findWinners(deps, account, query.topic)).slice(0, query.limit),
  }),
  listHistory: (deps, { account, query }) => listHistory(deps, account.id, query),
  forecast: async (deps, { account, body }) => ({ items: await forecast(deps, account, body.texts, body.kind) }),
  getInsights: (deps, { account, query }) => getInsights(deps, account, query),
  getTimeline: (deps, { account, query }) => getTimeline(deps, account, query),
  countBlocks: (deps, { account, query }) => countBlocks(deps, account.id, query),
});
