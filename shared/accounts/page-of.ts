import type { List, Paging } from '../contract/fields.ts';

/** One page of a short list that is at hand whole, in the order of its ids. The cursor is the last id given. */
export function pageOf<T>(all: readonly T[], idOf: (item: T) => string, { limit, cursor = '' }: Paging): List<T> {
  const rest = all.filter((item) => idOf(item) > cursor).sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return { items: rest.slice(0, limit), cursor: last === undefined ? undefined : idOf(last) };
}
