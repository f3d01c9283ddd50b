import { connectSearch } from '../../shared/search/connect.ts';
import { findWinners } from '../../shared/winners/winners.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction('find-winners', connectSearch, {
  findWinners: async (deps, { account, query }) => ({
    items: (await findWinners(deps, account, query.topic)).slice(0, query.limit),
  }),
});
