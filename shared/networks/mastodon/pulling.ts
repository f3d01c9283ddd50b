import * as z from 'zod';
import type { Post } from '../../contract/feed.ts';
import type { PastPost } from '../../contract/winner.ts';
import { iso } from '../../platform/ids.ts';
import { lastOfEach, present } from '../../platform/lists.ts';
import type { Pulled, Pulling } from '../network.ts';
import { Refusal, suspends } from '../refusal.ts';
import { type Call, segment } from './api.ts';
import { Found, type Home, withRoots } from './reading.ts';
import { idsIn, isOpen, Page, pastPostOf, postOf, Status, statusesIn } from './status.ts';

export const PAGE_SIZE = 40;
const ADDRESSING = ['mention', 'quote'] as const;

const Notification = z.object({ type: z.enum(ADDRESSING), status: Status });

const nothing = () => ({ items: [], more: false, read: 0 });

/** The account's own statuses, newest first. */
export const ownStatuses = ({ api, profile }: Home, query: Call['query']) =>
  api.need(Page, `/api/v1/accounts/${segment(profile.authorId)}/statuses`, { query });

export async function mentions(home: Home, { cursor, most }: Pulling): Promise<Pulled<Post>> {
  const limit = Math.min(most, PAGE_SIZE);
  if (limit < 1) return nothing();
  // `min_id` gives the page right after the cursor. `since_id` would give the newest, and leave a gap.
  const query = { 'types[]': ADDRESSING, min_id: cursor, limit };
  const answer = await home.api.need(Page, '/api/v1/notifications', { query });
  const page = cursor === undefined ? answer.slice(0, limit) : answer.slice(-limit);
  const statuses = page.flatMap((entry) => Notification.safeParse(entry).data?.status ?? []).filter(isOpen);
  const posts = await withRoots(
    home,
    lastOfEach(statuses, ({ id }) => id),
  );
  const [newest] = idsIn(page);
  return {
    items: posts.map((post) => ({ ...post, addressed: true })),
    // An account with no mentions yet needs a cursor too, or its next pull would again take only the newest.
    cursor: newest ?? cursor ?? '0',
    more: cursor !== undefined && newest !== undefined && page.length === limit,
    read: page.length,
  };
}

/** Empty on a server without a search index. One whose index is down still has its hashtags. */
async function byWords({ api, log }: Home, interest: string, after: string | undefined, limit: number) {
  // Search reads `from:me`, `-word` and quotation marks as operators.
  const q = interest.replace(/[:"]|(?<![^\s:"])[+-]+/g, ' ').trim();
  if (!q) return [];
  try {
    return (await api.need(Found, '/api/v2/search', { query: { q, type: 'statuses', min_id: after, limit } })).statuses;
  } catch (error) {
    if (suspends(error) || (error instanceof Refusal && error.kind === 'rate_limit')) throw error;
    log.warn('Full-text search failed, so only the hashtag was read', { error });
    return [];
  }
}

async function byHashtag({ api }: Home, interest: string, after: string | undefined, limit: number) {
  const tag = interest.replace(/[^\p{L}\p{M}\p{N}_]/gu, '');
  if (!tag || limit < 1) return [];
  return (await api.find(Page, `/api/v1/timelines/tag/${segment(tag)}`, { query: { since_id: after, limit } })) ?? [];
}

/** Search covers only the authors who have opted in, so the interest's hashtag fills what it leaves of the page. */
export async function search(home: Home, interest: string, { cursor, most }: Pulling): Promise<Pulled<Post>> {
  const limit = Math.min(most, PAGE_SIZE);
  if (limit < 1) return nothing();
  const newest = new URLSearchParams(cursor);
  const entries: unknown[] = [];
  for (const [source, read] of Object.entries({ words: byWords, tag: byHashtag })) {
    const room = limit - entries.length;
    const page = (await read(home, interest, newest.get(source) ?? undefined, room)).slice(0, room);
    const [first] = idsIn(page);
    if (first) newest.set(source, first);
    entries.push(...page);
  }
  // An unlisted post is one that its author keeps out of discovery.
  const listed = statusesIn(entries).filter((status) => isOpen(status) && status.visibility === 'public');
  const posts = present(lastOfEach(listed, ({ id }) => id).map((status) => postOf(status, home.profile)));
  return {
    items: posts.filter(({ optedOut }) => !optedOut),
    cursor: newest.toString() || undefined,
    more: false,
    read: entries.length,
  };
}

export async function history(home: Home, { cursor, most }: Pulling): Promise<Pulled<PastPost>> {
  const limit = Math.min(most, PAGE_SIZE);
  if (limit < 1) return nothing();
  const page = (await ownStatuses(home, { exclude_reblogs: 'true', max_id: cursor, limit })).slice(0, limit);
  const oldest = idsIn(page).at(-1);
  return {
    items: present(statusesIn(page).map((status) => pastPostOf(status, iso(home.now())))),
    cursor: oldest,
    // A server may filter a page after cutting it, so only an empty one is certainly the last.
    more: oldest !== undefined && oldest !== cursor,
    read: page.length,
  };
}
