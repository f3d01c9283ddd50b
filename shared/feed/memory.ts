import { DAY } from '../platform/durations.ts';
import { iso } from '../platform/ids.ts';
import { chunks, present } from '../platform/lists.ts';
import type { Storage } from '../platform/storage.ts';
import type { Change } from '../platform/table-writes.ts';
import { type Reader, seenIn, seenKey } from './store.ts';

type Seen = { id: string };

const REMEMBERED_FOR = 365 * DAY;

export async function markSeen(
  { table, now }: Storage,
  account: Reader,
  ids: readonly string[],
): Promise<{ accepted: number }> {
  const indexes = { time: { pk: seenIn(account), sk: iso(now()) } };
  const marks = [...new Set(ids)].map(
    (id): Change => ({
      put: { key: seenKey(account, id), data: { id }, indexes, expiresAt: now() + REMEMBERED_FOR },
      over: 'anything',
    }),
  );
  for (const some of chunks(marks, 100)) await table.commit(...some);
  return { accepted: marks.length };
}

export async function seenAmong({ table }: Storage, account: Reader, ids: readonly string[]): Promise<Set<string>> {
  const rows = await table.getMany<Seen>(ids.map((id) => seenKey(account, id)));
  return new Set(present(rows).map(({ data }) => data.id));
}

// Half of what one list in a Pinecone filter may hold.
const RECALLED = 5_000;

/** The posts seen most lately, for the index to skip when reading past them one by one has not filled a page. */
export async function lastSeen({ table }: Storage, account: Reader): Promise<string[]> {
  const { items } = await table.list<Seen>({ index: 'time', pk: seenIn(account), newestFirst: true, limit: RECALLED });
  return items.map(({ id }) => id);
}
