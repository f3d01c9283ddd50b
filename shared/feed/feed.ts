import type { ActiveAccount } from '../accounts/accounts.ts';
import { allPosts, readPosts } from '../collections/posts.ts';
import { type Interest, interestName } from '../contract/account.ts';
import type { Feed, FeedQuery, Post } from '../contract/feed.ts';
import { Problem } from '../platform/errors.ts';
import { seededRandom } from '../platform/ids.ts';
import { interleave } from '../platform/lists.ts';
import { type Search, topicsOf } from '../search/spaces.ts';
import { feedText } from './feed-text.ts';

/** The nearest posts to each interest in turn, leaving out the account's own, reposts and the later parts of threads. */
async function preferred(deps: Search, account: ActiveAccount, interests: Interest[], size: number): Promise<Post[]> {
  const filter = { isRoot: true, authorId: { $nin: account.authorIds } };
  const topics = await topicsOf(deps, interests.map(interestName));
  // Twice the size, since the index can still hold posts that the table no longer does.
  const nearest = await Promise.all(
    topics.map((topic) => topic.nearest<{ id: string }>(`posts.${account.collection}`, 2 * size, filter)),
  );
  const ids = [...new Set(interleave(nearest).map((match) => match.metadata.id))];
  return (await readPosts(deps, account.collection, ids.slice(0, 3 * size))).slice(0, size);
}

function sample(posts: Post[], size: number, random: () => number): Post[] {
  const pool = [...posts];
  return Array.from({ length: size }, () => pool.splice(Math.floor(random() * pool.length), 1)).flat();
}

export async function getFeed(deps: Search, account: ActiveAccount, query: FeedQuery): Promise<Feed> {
  const { settings } = account;
  const { mode = settings.feedMode, size = settings.feedSize, interests = account.interests } = query;
  if (mode !== 'random' && interests.length === 0)
    throw new Problem(400, 'no_interests', `interests: a ${mode} feed needs some, on the account or in the request`);

  const share = { preference: 0, random: 1, hybrid: query.randomShare ?? settings.randomShare }[mode];
  const wanted = size - Math.round(size * share);
  const items = wanted > 0 ? await preferred(deps, account, interests, wanted) : [];
  if (mode !== 'preference' && items.length < size) {
    const others = (await allPosts(deps, account.collection)).filter((post) => !items.some(({ id }) => id === post.id));
    const random = query.seed === undefined ? deps.random : seededRandom(String(query.seed));
    items.push(...sample(others, size - items.length, random));
  }
  return { items, text: feedText(items, deps.now()) };
}
