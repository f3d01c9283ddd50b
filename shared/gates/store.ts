import type { Key } from '../platform/rows.ts';

/** The drafts that hold one cooldown. */
export type Ledger = { holds: { draftId: string; at: number }[]; forever: boolean };

export const holdKey = (accountId: string, sk: string): Key => ({ pk: `HOLDS#${accountId}`, sk });
export const targetKey = (accountId: string, targetId: string) => holdKey(accountId, `TARGET#${targetId}`);

/** The one key that is not scoped to an account. */
export const textKey = (hash: string): Key => ({ pk: `TEXT#${hash}`, sk: 'HOLDS' });

export const blocksOf = (accountId: string) => `BLOCKS#${accountId}`;
