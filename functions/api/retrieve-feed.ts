import { decide } from '../../shared/feed/decide.ts';
import { getFeed } from '../../shared/feed/feed.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction('retrieve-feed', (host) => ({ ...connectSearch(host), ...connectChat(host) }), {
  getFeed: (deps, { account, query }) => getFeed(deps, account, query),
  decide: (deps, { account, body, signal }) => decide(deps, account, body, signal),
});
