import type { DraftStatus } from '../contract/draft.ts';
import type { Attempt } from '../contract/messages.ts';
import type { StoredDraft } from '../drafts/stored-draft.ts';
import { atRest, SYSTEM, type Transition } from '../drafts/transitions.ts';
import { planRelease, planStart } from '../gates/reservations.ts';
import { planSeedUse } from '../notes/seeds.ts';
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

export async function posted(deps: Storage, draft: StoredDraft, postId: string, by = SYSTEM): Promise<Transition> {
  const { seedId } = draft.brief;
  return {
    to: {
      ...draft,
      status: 'posted',
      reason: undefined,
      delivery: undefined,
      post: { id: postId, at: iso(deps.now()) },
    },
    event: { by, action: 'posted' },
    also: [
      ...(await planStart(deps, holdsOf(draft), draft.id)),
      ...(seedId ? await planSeedUse(deps, draft.accountId, seedId) : []),
    ],
  };
}

/** Adds to a transition the release of the draft's cooldowns: its send certainly did not happen. */
export async function releasing(deps: Storage, draft: StoredDraft, transition: Transition): Promise<Transition> {
  return { ...transition, also: await planRelease(deps, holdsOf(draft), draft.id) };
}
