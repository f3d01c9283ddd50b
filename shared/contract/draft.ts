import * as z from 'zod';
import { Check, SkipReason, Verdict } from './check.ts';
import { Id, Paging, Phrase, Time, text } from './fields.ts';
import { limits } from './limits.ts';
import { Kind } from './winner.ts';

export const DraftStatus = z.enum([
  'generating',
  'pending',
  'approved',
  'sending',
  'posted',
  'blocked',
  'rejected',
  'failed',
  'unknown',
  'handed_off',
  'expired',
]);
export type DraftStatus = z.output<typeof DraftStatus>;

const DraftText = text(limits.draftText);
const Version = z.int().min(1);
const Reason = text(1_000);

const writing = {
  /** With it, no model writes. */
  text: DraftText.optional(),
  topic: Phrase.optional(),
  mentionProduct: z.boolean().default(false),
  /** Answer at once, and write in the background. */
  async: z.boolean().default(false),
};

export const DraftInput = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('reply'), targetId: Id, ...writing }),
  z.strictObject({ kind: z.literal('post'), seedId: Id.optional(), ...writing }),
]);
export type DraftInput = z.output<typeof DraftInput>;

export const Edit = z.strictObject({ version: Version, text: DraftText });
export type Edit = z.output<typeof Edit>;

export const Redraft = z.strictObject({ version: Version, text: writing.text, async: writing.async });
export type Redraft = z.output<typeof Redraft>;

export const Approve = z.strictObject({
  version: Version,
  at: Time.optional(),
  /** Sends despite a relevance block. */
  override: z.strictObject({ reason: Reason }).optional(),
});
export type Approve = z.output<typeof Approve>;

export const Reject = z.strictObject({ version: Version, reason: Reason.optional() });
export type Reject = z.output<typeof Reject>;

export const Resolve = z.discriminatedUnion('outcome', [
  z.strictObject({ outcome: z.literal('posted'), postId: Id }),
  z.strictObject({ outcome: z.literal('not_sent') }),
]);
export type Resolve = z.output<typeof Resolve>;

export const DraftQuery = Paging.extend({
  status: DraftStatus.optional(),
  reason: SkipReason.optional(),
  since: Time.optional(),
  until: Time.optional(),
});
export type DraftQuery = z.output<typeof DraftQuery>;

export const Source = z.object({ type: z.enum(['winner', 'seed', 'note']), id: z.string() });
export type Source = z.output<typeof Source>;

/** The post being answered, as it stood when the draft was written. */
export const Target = z.object({ id: z.string(), authorId: z.string(), text: z.string(), sha256: z.string() });
export type Target = z.output<typeof Target>;

export const DraftEvent = z.object({
  at: z.string(),
  by: z.string(),
  action: z.string(),
  version: z.int(),
  note: z.string().optional(),
  /** The gates that did not pass. */
  verdicts: z.array(z.object({ gate: Check.shape.gate, verdict: Verdict, code: Check.shape.code })).optional(),
});
export type DraftEvent = z.output<typeof DraftEvent>;

export const Draft = z.object({
  id: z.string(),
  version: z.int(),
  kind: Kind,
  text: z.string(),
  /** Who wrote the text, before any edits. */
  origin: z.enum(['person', 'model', 'extractive']),
  status: DraftStatus,
  /** Why it has this status, where that needs saying. */
  reason: z.string().optional(),
  skipReason: SkipReason.optional(),
  /** When cooldowns are all that blocks it: the time at which the last of them ends. */
  retryAt: z.string().optional(),
  checks: z.array(Check),
  sources: z.array(Source),
  target: Target.optional(),
  /** What the target says now, when that has changed. */
  currentTargetText: z.string().optional(),
  approval: z
    .object({
      version: z.int(),
      by: z.string(),
      /** When to send. */
      at: z.string(),
      covers: z.array(Check.pick({ gate: true, verdict: true, code: true, about: true })),
      overrideReason: z.string().optional(),
    })
    .optional(),
  post: z.object({ id: z.string(), at: z.string() }).optional(),
  semanticSimilarity: z.number().optional(),
  contextLockSimilarity: z.number().optional(),
  /** The lock held just before sending. */
  contextLockVerified: z.boolean().optional(),
  history: z.array(DraftEvent),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Draft = z.output<typeof Draft>;
