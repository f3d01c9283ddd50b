import type { PastPost } from '../shared/contract/winner.ts';
import { derivedId } from '../shared/files/history/post-ids.ts';
import type { Opened } from './connection.ts';

/**
 * Adds one batch. A post whose id belongs to another is sent again under the id that --ignore-ids would give it:
 * importing the whole file again with that option would double the posts that met no conflict.
 */
export async function addPastPosts({ api, account }: Opened, posts: PastPost[]) {
  const { unchanged, conflicts } = await api.addHistory({ account, body: { posts } });
  if (conflicts.length === 0) return { unchanged, conflicts: 0 };
  const renamed = await Promise.all(
    posts
      .filter(({ id }) => conflicts.includes(id))
      .map(async (post) => ({ ...post, id: await derivedId(post.createdAt, post.text) })),
  );
  const again = await api.addHistory({ account, body: { posts: renamed } });
  return { unchanged: unchanged + again.unchanged, conflicts: conflicts.length };
}
