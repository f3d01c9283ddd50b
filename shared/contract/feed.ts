import * as z from 'zod';
import { Interests } from './account.ts';
import { anyText, Count, decimal, Id, Phrase, Share, Time } from './fields.ts';
import { limits } from './limits.ts';
import { FeedMode, FeedSize } from './settings/feed.ts';

export const Post = z
  .object({
    id: Id,
    authorId: Id,
    text: anyText(limits.postText),
    timestamp: Time,
    hasMedia: z.boolean().default(false),
    mediaType: z.enum(['image', 'video', 'gif']).optional(),
    mediaDescription: anyText(limits.description).optional(),
    likes: Count.default(0),
    reshares: Count.default(0),
    replies: Count.default(0),
    velocity: decimal(0, limits.count).default(0),
    inReplyToId: Id.optional(),
    rootId: Id.optional(),
    /** Set on a reshare of another post. */
    repostOfId: Id.optional(),
    /** Who may answer; everyone, when it is left out. */
    replyPolicy: z.enum(['everyone', 'mentioned', 'nobody']).optional(),
  })
  .refine((post) => post.hasMedia || !post.mediaType, { path: ['mediaType'], error: 'needs hasMedia to be true' });
export type Post = z.output<typeof Post>;

export const FeedQuery = z.strictObject({
  interests: Interests.optional(),
  mode: FeedMode.optional(),
  size: FeedSize.optional(),
  randomShare: Share.optional(),
  seed: z.union([Phrase, z.number()]).optional(),
});
export type FeedQuery = z.output<typeof FeedQuery>;

export const Feed = z.object({ items: z.array(Post), text: z.string() });
export type Feed = z.output<typeof Feed>;
