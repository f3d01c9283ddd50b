import type { ActiveAccount } from '../accounts/accounts.ts';
import type { Feed, FeedItem, FeedQuery } from '../contract/feed.ts';
import { Problem } from '../platform/errors.ts';
import { newId, seededRandom } from '../platform/ids.ts';
import type { Search } from '../search/spaces.ts';
import { feedText } from './feed-text.ts';
import { filtersOf, refinementsOf } from './options.ts';
import { preferredPosts } from './preference.ts';
import { randomPosts } from './random.ts';

const SHORT = 'The filters left out nearly every post that was tried; the collection may hold more that they allow';
const DRAWN = { source: 'random', reason: 'Drawn at random' } as const;

/** The posts named in `besides` are left out as seen ones are, whatever the filters, and others take their places. */
export async function getFeed(
  deps: Search,
  account: ActiveAccount,
  query: FeedQuery,
  { besides = [] }: { besides?: readonly string[] } = {},
): Promise<Feed> {
  const { settings } = account;
  const { mode = settings.feedMode, size = settings.feedSize, interests = account.interests } = query;
  if (mode !== 'random' && interests.length === 0)
    throw new Problem(400, 'no_interests', `interests: a ${mode} feed needs some, on the account or in the request`);

  const reading = { account, filters: filtersOf(account, query, deps.now()), besides };
  const share = { preference: 0, random: 1, hybrid: query.randomShare ?? settings.randomShare }[mode];
  const wanted = { interests, size: size - Math.round(size * share), refinements: refinementsOf(account, query) };
  const preferred = wanted.size > 0 ? await preferredPosts(deps, reading, wanted) : { items: [], gaveUp: false };

  const seed = mode === 'preference' ? undefined : String(query.seed ?? newId(deps));
  const shown = preferred.items.map(({ id }) => id);
  const drawn =
    seed === undefined || shown.length === size
      ? { posts: [], gaveUp: preferred.gaveUp }
      : await randomPosts(deps, reading, { size: size - shown.length, random: seededRandom(seed), besides: shown });

  const items: FeedItem[] = [...preferred.items, ...drawn.posts.map((post) => ({ ...post, why: DRAWN }))];
  const randomShare = items.length > 0 ? drawn.posts.length / items.length : share;
  const notice = drawn.gaveUp ? SHORT : undefined;
  return { items, text: feedText(items, deps.now()), mode, randomShare, seed, notice };
}
