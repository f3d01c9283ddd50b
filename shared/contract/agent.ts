import * as z from 'zod';
import { Interests } from './account.ts';
import { FeedQuery } from './feed.ts';
import { anyText, Phrase } from './fields.ts';
import { limits } from './limits.ts';

export const DecisionInput = FeedQuery.extend({
  /** Who reads the feed; the account itself, when it is left out. */
  agent: z
    .strictObject({ name: Phrase, interests: Interests, personality: anyText(limits.description).default('') })
    .optional(),
});
export type DecisionInput = z.output<typeof DecisionInput>;

export const actions = ['LIKE', 'REPLY', 'RESHARE', 'SCROLL'] as const;

export const Decision = z.object({
  action: z.enum(actions),
  postId: z.string().optional(),
  reason: z.string(),
  content: z.string().optional(),
});
export type Decision = z.output<typeof Decision>;
