import type { ActiveAccount } from '../accounts/accounts.ts';
import { rulesOf } from '../network-rules/rules-of.ts';
import type { Executions } from '../platform/executions.ts';
import type { Storage } from '../platform/storage.ts';
import { approved, startAttempt } from './approval.ts';
import { refOf, type StoredDraft } from './stored-draft.ts';
import { changeDraft } from './transitions.ts';

/** Approves a new draft with nobody looking, if the account asks for that and every check passed. */
export async function approveUnattended(
  deps: Storage & Executions,
  account: ActiveAccount,
  made: StoredDraft,
): Promise<StoredDraft> {
  const allowed = account.settings.autoApprove && (made.kind === 'post' || rulesOf(account).allowsUnattendedReplies);
  if (!allowed) return made;
  const draft = await changeDraft(deps, refOf(made), (draft) =>
    draft.status === 'pending' && draft.version === 1 && draft.checks.every((check) => check.verdict === 'pass')
      ? approved(deps, draft, 'autoApprove', {})
      : undefined,
  );
  if (draft.approval?.by === 'autoApprove') await startAttempt(deps, draft);
  return draft;
}
