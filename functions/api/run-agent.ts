import { decide } from '../../shared/agents/decide.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction('run-agent', (host) => ({ ...connectSearch(host), ...connectChat(host) }), {
  decide: (deps, { account, body, signal }) => decide(deps, account, body, signal),
});
