import type { Key } from '../platform/rows.ts';

/** `renewingUntil` is the lease of whoever is refreshing the secret. */
export type StoredSecret = { sealed: string; renewingUntil?: number };

export const secretKey = (accountId: string): Key => ({ pk: `ACCOUNT#${accountId}`, sk: 'CREDENTIALS' });
