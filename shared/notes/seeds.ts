import type { List, Paging } from '../contract/fields.ts';
import type { Seed } from '../contract/note.ts';
import { notFound } from '../platform/errors.ts';
import { iso } from '../platform/ids.ts';
import { present } from '../platform/lists.ts';
import type { Storage } from '../platform/storage.ts';
import type { Change } from '../platform/table-writes.ts';
import { seedItem, seedKey, seedsOf } from './store.ts';

export function listSeeds({ table }: Storage, accountId: string, paging: Paging): Promise<List<Seed>> {
  return table.list<Seed>({ pk: seedsOf(accountId), ...paging });
}

export async function getSeed({ table }: Storage, accountId: string, id: string): Promise<Seed> {
  const row = await table.get<Seed>(seedKey(accountId, id));
  if (!row) throw notFound('seed', id);
  return row.data;
}

/** Best weight first. */
export async function unusedSeeds({ table }: Storage, accountId: string, limit: number): Promise<Seed[]> {
  return (await table.list<Seed>({ index: 'group', pk: seedsOf(accountId), newestFirst: true, limit })).items;
}

export async function planSeedUse({ table, now }: Storage, accountId: string, id: string): Promise<Change[]> {
  const row = await table.get<Seed>(seedKey(accountId, id));
  return row ? [{ put: seedItem(accountId, { ...row.data, usedAt: iso(now()) }), over: row }] : [];
}

/** Used seeds stay, since posts name them as their source. */
export async function planSeedRetirement({ table }: Storage, accountId: string, ids: string[]): Promise<Change[]> {
  const rows = present(await table.getMany<Seed>(ids.map((id) => seedKey(accountId, id))));
  return rows.filter((row) => !row.data.usedAt).map((row) => ({ remove: row.key, over: row }));
}
