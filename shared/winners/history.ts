import type { List, Paging } from '../contract/fields.ts';
import type { PastPost } from '../contract/winner.ts';
import { enqueue } from '../jobs/enqueue.ts';
import { LOST, untilWon } from '../platform/contention.ts';
import { chunks, present } from '../platform/lists.ts';
import type { Queues } from '../platform/queues.ts';
import type { Key, Row } from '../platform/rows.ts';
import type { Storage } from '../platform/storage.ts';
import { isSamePost, mergedPost } from './merge.ts';
import { HISTORY, historyOf, monthOf, pastPostItem, pastPostKey, type StoredPost } from './store.ts';

// A transaction holds 4 MB, and the longest post can take 75 KB.
const POSTS_PER_WRITE = 50;

type Update = { post: StoredPost; over: Row<StoredPost> | undefined; records: PastPost[] };

const withoutBookkeeping = ({ formerMonths: _, ...post }: StoredPost): PastPost => post;

/** The posts that these records would change, as they would then be. */
async function updatesFor({ table }: Storage, accountId: string, given: PastPost[]): Promise<Update[]> {
  const byId = Map.groupBy(given, (post) => post.id);
  const rows = await table.getMany<StoredPost>([...byId.keys()].map((id) => pastPostKey(accountId, id)));
  return [...byId.values()].flatMap((records, i): Update[] => {
    const over = rows[i];
    const known = over?.data;
    const post = records.reduce<PastPost | undefined>(mergedPost, known);
    if (!post || (known && isSamePost(known, post))) return [];
    const months = new Set(known ? [...(known.formerMonths ?? []), monthOf(known)] : []);
    months.delete(monthOf(post));
    return [{ post: months.size > 0 ? { ...post, formerMonths: [...months] } : post, over, records }];
  });
}

function write(deps: Storage, accountId: string, planned: Update[]): Promise<void> {
  let updates = planned;
  return untilWon(async () => {
    const changes = updates.map(({ post, over }) => ({ put: pastPostItem(accountId, post), over }));
    if (await deps.table.commit(...changes)) return undefined;
    updates = await updatesFor(
      deps,
      accountId,
      updates.flatMap(({ records }) => records),
    );
    return LOST;
  });
}

/** Merges records into the history. `accepted` counts distinct posts, `unchanged` those of them that held no news. */
export async function addHistory(
  deps: Storage & Queues,
  accountId: string,
  given: PastPost[],
): Promise<{ accepted: number; unchanged: number }> {
  const updates = await updatesFor(deps, accountId, given);
  if (updates.length > 0)
    await enqueue(deps, { kind: 'history', subject: accountId, ids: updates.map(({ post }) => post.id) }, () =>
      Promise.all(chunks(updates, POSTS_PER_WRITE).map((some) => write(deps, accountId, some))),
    );
  const accepted = new Set(given.map((post) => post.id)).size;
  return { accepted, unchanged: accepted - updates.length };
}

/** Those of the posts that exist, in the order asked for. */
export async function readHistory(
  { table }: Storage,
  accountId: string,
  ids: readonly string[],
): Promise<StoredPost[]> {
  return present(await table.getMany<StoredPost>(ids.map((id) => pastPostKey(accountId, id)))).map((row) => row.data);
}

export async function listHistory({ table }: Storage, accountId: string, paging: Paging): Promise<List<PastPost>> {
  const page = await table.list<StoredPost>({ index: 'time', pk: historyOf(accountId), newestFirst: true, ...paging });
  return { ...page, items: page.items.map(withoutBookkeeping) };
}

export async function newestPastPosts(deps: Storage, accountId: string, limit: number): Promise<PastPost[]> {
  return (await listHistory(deps, accountId, { limit })).items;
}

/** The account that a row of the table is a past post of. */
export const accountOfHistoryRow = ({ pk }: Key) => (pk.startsWith(HISTORY) ? pk.slice(HISTORY.length) : undefined);
