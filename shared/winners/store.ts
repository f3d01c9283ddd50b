import type { PastPost } from '../contract/winner.ts';
import type { Item, Key } from '../platform/rows.ts';

export const HISTORY = 'HISTORY#';

export const historyOf = (accountId: string) => HISTORY + accountId;
export const pastPostKey = (accountId: string, id: string): Key => ({ pk: historyOf(accountId), sk: id });

export const pastPostItem = (accountId: string, post: PastPost): Item<PastPost> => ({
  key: pastPostKey(accountId, post.id),
  data: post,
  indexes: { time: { pk: historyOf(accountId), sk: post.createdAt } },
});

export const monthsOf = (accountId: string) => `MONTHS#${accountId}`;
export const monthKey = (accountId: string, month: string): Key => ({ pk: monthsOf(accountId), sk: month });
