import type { Records } from '../contract/export-records.ts';
import type { StoredDraft } from '../drafts/stored-draft.ts';
import { atRest } from '../drafts/transitions.ts';
import { idPrefix, sha256 } from '../platform/ids.ts';

/**
 * Nothing that is restored goes out by itself, since it may have gone out after the export. An unsent draft also gets
 * another id: under its old one, it would take the reservation of its text for its own and be let through.
 */
export function restoredDraft(accountId: string, record: Records['draft']): StoredDraft {
  const draft = { ...record, accountId };
  if (draft.status === 'posted') return draft;

  const time = idPrefix(Date.parse(draft.createdAt));
  const renamed = { ...draft, id: (time + sha256(`${accountId} ${draft.id}`)).slice(0, draft.id.length) };
  switch (draft.status) {
    case 'approved':
      return atRest(renamed, 'pending', 'It was restored from an export, so it needs approving again.');
    case 'generating':
      return atRest(renamed, 'failed', 'It was still being written at the time of the export.');
    case 'sending':
    case 'unknown':
      return atRest(
        renamed,
        'unknown',
        'It was on its way out at the time of the export. Look for it on the network, then resolve it.',
      );
    case 'handed_off':
      return { ...renamed, reason: 'It was restored from an export. See whether you sent it before you use its link.' };
    default:
      return renamed;
  }
}
