import type { PastPost } from '../contract/winner.ts';
import { enqueue } from '../jobs/enqueue.ts';
import { lastOfEach, present } from '../platform/lists.ts';
import type { Queues } from '../platform/queues.ts';
import type { Key } from '../platform/rows.ts';
import type { Storage } from '../platform/storage.ts';
import { HISTORY, historyOf, pastPostItem, pastPostKey } from './store.ts';

export async function addHistory(
  deps: Storage & Queues,
  accountId: string,
  given: PastPost[],
): Promise<{ accepted: number }> {
  const posts = lastOfEach(given, (post) => post.id);
  await enqueue(deps, { kind: 'history', subject: accountId, ids: posts.map((post) => post.id) }, () =>
    deps.table.putMany(posts.map((post) => pastPostItem(accountId, post))),
  );
  return { accepted: posts.length };
}

/** Those of the posts that exist, in the order asked for. */
export async function readHistory({ table }: Storage, accountId: string, ids: readonly string[]): Promise<PastPost[]> {
  return present(await table.getMany<PastPost>(ids.map((id) => pastPostKey(accountId, id)))).map((row) => row.data);
}

export async function newestPastPosts({ table }: Storage, accountId: string, limit: number): Promise<PastPost[]> {
  return (await table.list<PastPost>({ index: 'time', pk: historyOf(accountId), newestFirst: true, limit })).items;
}

/** The account that a row of the table is a past post of. */
export const accountOfHistoryRow = ({ pk }: Key) => (pk.startsWith(HISTORY) ? pk.slice(HISTORY.length) : undefined);
