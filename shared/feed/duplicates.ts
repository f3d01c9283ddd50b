import type { Post } from '../contract/feed.ts';

export type Worded = { post: Post; terms: ReadonlySet<string> };

// One word added to four, or one changed in nine.
const MIN_SHARED = 0.8;

const originalOf = ({ id, repostOfId = id }: Post) => repostOfId;

/** Whether two posts are one post and its repost, or say the same in nearly the same content words. */
export function areDuplicates(a: Worded, b: Worded): boolean {
  if (originalOf(a.post) === originalOf(b.post) || (a.post.text !== '' && a.post.text === b.post.text)) return true;
  let shared = 0;
  for (const term of a.terms) if (b.terms.has(term)) shared++;
  return shared > 0 && shared >= MIN_SHARED * (a.terms.size + b.terms.size - shared);
}
