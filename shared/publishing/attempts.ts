import type { DraftStatus } from '../contract/draft.ts';
import type { Attempt } from '../contract/messages.ts';
import type { StoredDraft } from '../drafts/stored-draft.ts';
import { atRest, SYSTEM, type Transition } from '../drafts/transitions.ts';
import { planRelease, planStart } from '../gates/reservations.ts';
import { planJob } from '../jobs/enqueue.ts';
import type { Outgoing } from '../networks/network.ts';
import { planSeedUse } from '../notes/seeds.ts';
import { DAY } from '../platform/durations.ts';
import { iso } from '../platform/ids.ts';
import type { Storage } from '../platform/storage.ts';

export const DRY_RUN = 'This was a dry run: it passed the gates and would have been sent.';

/** Whether the draft is still on this attempt. An edit, a new approval or a recovery ends an attempt. */
export const isOn = (draft: StoredDraft, { attemptId }: Attempt, ...statuses: DraftStatus[]) =>
  statuses.includes(draft.status) && draft.delivery?.attemptId === attemptId;

export const returned = (draft: StoredDraft, reason: string, by = SYSTEM): Transition => ({
  to: atRest(draft, 'pending', reason),
  event: { by, action: 'returned', note: reason },
});

/** Still approved, and tried again at `wakeAt`. Only a new reason is worth a line of history. */
export const postponed = (draft: StoredDraft, reason: string, wakeAt: number): Transition => ({
  to: {
    ...atRest(draft, 'approved', reason),
    approval: draft.approval,
    delivery: { attemptId: 'none', tries: 0, heldBack: true, wakeAt },
  },
  event: draft.reason === reason ? undefined : { by: SYSTEM, action: 'postponed', note: reason },
});

const holdsOf = ({ delivery }: StoredDraft) => delivery?.claim?.holds ?? [];

/** The post that goes out next: the draft, or the first part of its thread that is not out yet. */
export function nextPart({ id, text, thread, sentParts = [], target }: StoredDraft): Outgoing & { isLast: boolean } {
  const position = sentParts.length;
  return {
    key: position === 0 ? id : `${id}-${position + 1}`,
    text: thread?.[position] ?? text,
    inReplyToId: sentParts.at(-1) ?? target?.id,
    isLast: position + 1 >= (thread?.length ?? 1),
  };
}

export const withPartOut = (draft: StoredDraft, postId: string): StoredDraft =>
  draft.thread ? { ...draft, sentParts: [...(draft.sentParts ?? []), postId] } : draft;

/** The draft's last part is out, under this id. */
export async function posted(deps: Storage, draft: StoredDraft, postId: string, by = SYSTEM): Promise<Transition> {
  const { accountId, id, brief, sentParts } = draft;
  // Only the gates needed the passages that it was written from.
  const generation = draft.generation && { ...draft.generation, material: [], instructions: [] };
  const post = { id: sentParts?.[0] ?? postId, at: iso(deps.now()) };
  return {
    to: { ...withPartOut(draft, postId), generation, status: 'posted', reason: undefined, delivery: undefined, post },
    event: { by, action: 'posted' },
    also: [
      ...(await planStart(deps, holdsOf(draft), id)),
      ...(brief.seedId ? await planSeedUse(deps, accountId, brief.seedId) : []),
      planJob(deps, { kind: 'measure', subject: accountId, ids: [id], name: id, at: deps.now() + DAY }).change,
    ],
  };
}

/**
 * Adds to a transition the release of the draft's cooldowns: its send certainly did not happen.
 * A thread that has begun keeps them.
 */
export async function releasing(deps: Storage, draft: StoredDraft, transition: Transition): Promise<Transition> {
  if (draft.sentParts) return transition;
  return { ...transition, also: await planRelease(deps, holdsOf(draft), draft.id) };
}
