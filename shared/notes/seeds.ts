import type { List, Paging } from '../contract/fields.ts';
import type { Seed, SeedPatch, SeedStatus } from '../contract/note.ts';
import { LOST, untilWon } from '../platform/contention.ts';
import { notFound } from '../platform/errors.ts';
import { iso } from '../platform/ids.ts';
import { present } from '../platform/lists.ts';
import type { Storage } from '../platform/storage.ts';
import type { Change } from '../platform/table-writes.ts';
import { type StoredNote, type StoredSeed, seedItem, seedKey, seedsOf, TIERS } from './store.ts';

// Bounds a seed's row. Past it, a further note with the same idea is not remembered as a source.
const MAX_ALSO_FROM = 20;

/** Without a status, all but the dismissed. */
export function listSeeds(
  { table }: Storage,
  accountId: string,
  { status, ...paging }: Paging & { status?: SeedStatus },
): Promise<List<Seed>> {
  const tiers =
    status === 'used' || status === 'dismissed' ? { prefix: TIERS[status] } : { from: TIERS[status ?? 'used'] };
  return table.list<Seed>({ index: 'group', pk: seedsOf(accountId), ...tiers, newestFirst: true, ...paging });
}

/** Pinned ones first, then best weight first. */
export async function unusedSeeds(deps: Storage, accountId: string, limit: number): Promise<Seed[]> {
  return (await listSeeds(deps, accountId, { status: 'unused', limit })).items;
}

export async function getSeed({ table }: Storage, accountId: string, id: string): Promise<Seed> {
  const row = await table.get<Seed>(seedKey(accountId, id));
  if (!row?.data.text) throw notFound('seed', id);
  return row.data;
}

/** Nothing, if the seed is gone. */
export function changeSeed(
  { table }: Storage,
  accountId: string,
  id: string,
  change: (seed: StoredSeed) => StoredSeed,
): Promise<Seed | undefined> {
  return untilWon(async () => {
    const row = await table.get<StoredSeed>(seedKey(accountId, id));
    if (!row?.data.text) return undefined;
    const seed = change(row.data);
    return (await table.commit({ put: seedItem(accountId, seed), over: row })) ? seed : LOST;
  });
}

export async function patchSeed(deps: Storage, accountId: string, id: string, patch: SeedPatch): Promise<Seed> {
  // Pinning a dismissed seed is asking for it back.
  const seed = await changeSeed(deps, accountId, id, (seed) => ({
    ...seed,
    ...(patch.pinned && { dismissed: false }),
    ...patch,
  }));
  if (!seed) throw notFound('seed', id);
  return seed;
}

export async function planSeedUse({ table, now }: Storage, accountId: string, id: string): Promise<Change[]> {
  const row = await table.get<StoredSeed>(seedKey(accountId, id));
  return row ? [{ put: seedItem(accountId, { ...row.data, usedAt: iso(now()) }), over: row }] : [];
}

function merged(known: StoredSeed, fresh: StoredSeed): StoredSeed {
  if (!known.text) return { ...fresh, dismissed: true };
  const { noteId, noteTitle } = fresh;
  if ([known, ...known.alsoFrom].some((source) => source.noteId === noteId)) return known;
  return { ...known, alsoFrom: [...known.alsoFrom, { noteId, noteTitle }].slice(0, MAX_ALSO_FROM) };
}

/** Adds seeds with distinct ids. One that exists already only gains a source. */
export async function planSowing({ table }: Storage, accountId: string, seeds: StoredSeed[]): Promise<Change[]> {
  const rows = await table.getMany<StoredSeed>(seeds.map((seed) => seedKey(accountId, seed.id)));
  return seeds.map((seed, i) => ({
    put: seedItem(accountId, rows[i] ? merged(rows[i].data, seed) : seed),
    over: rows[i],
  }));
}

function withoutNote(seed: StoredSeed, noteId: string): StoredSeed | undefined {
  const [source, ...alsoFrom] = [{ noteId: seed.noteId, noteTitle: seed.noteTitle }, ...seed.alsoFrom].filter(
    (from) => from.noteId !== noteId,
  );
  if (source) return { ...seed, ...source, alsoFrom };
  // A used seed stays, since a post names it as its source.
  if (seed.usedAt) return seed;
  // Of a dismissed one only the id stays, so that editing its note does not bring the idea back.
  return seed.dismissed ? { ...seed, text: '', noteTitle: '' } : undefined;
}

export async function planSeedRetirement({ table }: Storage, accountId: string, note: StoredNote): Promise<Change[]> {
  const rows = present(await table.getMany<StoredSeed>(note.seedIds.map((id) => seedKey(accountId, id))));
  return rows.map((row) => {
    const seed = withoutNote(row.data, note.id);
    return seed ? { put: seedItem(accountId, seed), over: row } : { remove: row.key, over: row };
  });
}
