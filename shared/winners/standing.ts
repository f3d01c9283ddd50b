import type { ActiveAccount } from '../accounts/accounts.ts';
import type { PastPost } from '../contract/winner.ts';
import type { Storage } from '../platform/storage.ts';
import { engagementScore, type Month } from './scoring.ts';
import { monthsOf } from './store.ts';

export async function standingOf(deps: Storage, account: ActiveAccount, post: PastPost): Promise<number> {
  const { items } = await deps.table.list<Month>({ pk: monthsOf(account.id) });
  return engagementScore(post, items, { ...account.settings, scoring: 'rank' });
}
