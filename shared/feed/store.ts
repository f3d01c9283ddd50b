import type { Account } from '../contract/account.ts';
import type { Key } from '../platform/rows.ts';

export type Reader = Pick<Account, 'id' | 'collection'>;

// An id means a post only within its collection, and an account can be pointed at another.
export const seenKey = ({ id, collection }: Reader, postId: string): Key => ({
  pk: `SEEN#${id}`,
  sk: `${collection}#${postId}`,
});
export const seenIn = ({ id, collection }: Reader) => `SEEN#${id}#${collection}`;

export const profileKey = (collection: string, id: string): Key => ({ pk: `PROFILES#${collection}`, sk: id });
