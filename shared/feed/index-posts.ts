import { readPosts } from '../collections/posts.ts';
import type { Job } from '../jobs/job.ts';
import { type Search, syncSpace } from '../search/spaces.ts';

export function indexPosts(deps: Search, { subject: collection, ids }: Job): Promise<void> {
  return syncSpace(deps, `posts.${collection}`, ids, async () =>
    (await readPosts(deps, collection, ids)).map((post) => ({
      id: post.id,
      text: [post.text, post.mediaDescription ?? ''].join('\n'),
      metadata: { id: post.id, authorId: post.authorId, isRoot: !post.inReplyToId && !post.repostOfId },
    })),
  );
}
