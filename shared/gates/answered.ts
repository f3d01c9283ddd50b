import type { Storage } from '../platform/storage.ts';

/** Those of the posts that the account has answered, or may have: the ones that its one-reply rule holds. */
export async function answeredTargets(
  { table }: Storage,
  accountId: string,
  ids: readonly string[],
): Promise<Set<string>> {
  const rows = await table.getMany<{ holds: unknown[] }>(
    ids.map((id) => ({ pk: `HOLDS#${accountId}`, sk: `TARGET#${id}` })),
  );
  return new Set(ids.filter((_, i) => rows[i]?.data.holds.length));
}
