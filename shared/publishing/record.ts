import type { Resolve } from '../contract/draft.ts';
import type { AttemptOutcome } from '../contract/messages.ts';
import type { DraftRef, StoredDraft } from '../drafts/stored-draft.ts';
import { atRest, changeDraft, requireStatus, SYSTEM } from '../drafts/transitions.ts';
import { Problem } from '../platform/errors.ts';
import type { Storage } from '../platform/storage.ts';
import { isOn, nextPart, posted, releasing, returned, withPartOut } from './attempts.ts';

/** Writes down how an attempt ended. Safe to repeat, and to arrive late. */
export async function recordOutcome(deps: Storage, { outcome, ...attempt }: AttemptOutcome): Promise<void> {
  if (outcome.result === 'skipped') return;
  await changeDraft(deps, attempt, (draft) => {
    switch (outcome.result) {
      case 'sent':
        return isOn(draft, attempt, 'sending', 'unknown') ? posted(deps, draft, outcome.postId) : undefined;
      case 'refused': {
        const event = { by: SYSTEM, action: 'failed', note: outcome.reason };
        return isOn(draft, attempt, 'sending', 'unknown')
          ? releasing(deps, draft, { to: atRest(draft, 'failed', outcome.reason), event })
          : undefined;
      }
      case 'unknown': {
        const reason = `It may or may not be out; the network will be asked. ${outcome.reason}.`;
        const event = { by: SYSTEM, action: 'unknown', note: outcome.reason };
        return isOn(draft, attempt, 'sending') ? { to: { ...draft, status: 'unknown', reason }, event } : undefined;
      }
      case 'unverified':
        return isOn(draft, attempt, 'approved')
          ? returned(
              draft,
              'The gates could not run, so nothing was sent. Check the embedding model and the index, then approve it again.',
            )
          : undefined;
    }
  });
}

/** A person's word on a send that the sweep could not settle. */
export function resolveDraft(deps: Storage, ref: DraftRef, input: Resolve, by: string): Promise<StoredDraft> {
  return changeDraft(deps, ref, (draft) => {
    requireStatus(draft, ['unknown'], 'resolved');
    if (input.outcome === 'posted' && nextPart(draft).isLast) return posted(deps, draft, input.postId, by);
    if (draft.delivery?.wakeAt !== undefined)
      throw new Problem(
        409,
        'still_reconciling',
        'The network is still being asked about this draft, and the post may yet appear. Wait a few minutes',
      );
    if (input.outcome === 'posted')
      return returned(withPartOut(draft, input.postId), 'Part of the thread is out; approve it to send the rest.', by);
    return releasing(deps, draft, returned(draft, 'It was not sent.', by));
  });
}
