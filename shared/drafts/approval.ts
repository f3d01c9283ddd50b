import type { ActiveAccount } from '../accounts/accounts.ts';
import type { Check } from '../contract/check.ts';
import type { Reject } from '../contract/draft.ts';
import type { Approve } from '../contract/schedule.ts';
import { blocks, isCooldown } from '../gates/verdicts.ts';
import { HOUR, MINUTE } from '../platform/durations.ts';
import { Problem } from '../platform/errors.ts';
import type { Executions } from '../platform/executions.ts';
import { iso, newId } from '../platform/ids.ts';
import type { Storage } from '../platform/storage.ts';
import { asItWas, type Delivery, type DraftRef, type StoredDraft } from './stored-draft.ts';
import { atRest, changeDraft, requireStatus, requireVersion, type Transition } from './transitions.ts';

/** An attempt that is about to be started. If it gets nowhere within a minute, the sweep makes another. */
export const newAttempt = (deps: Storage, tries: number): Delivery => ({
  attemptId: newId(deps),
  tries,
  wakeAt: deps.now() + MINUTE,
});

/** The draft is approved whether or not this works, so a failure is left to the sweep. */
export async function startAttempt(
  deps: Storage & Executions,
  { accountId, id: draftId, delivery }: StoredDraft,
): Promise<void> {
  if (!delivery) return;
  await deps
    .startExecution({ accountId, draftId, attemptId: delivery.attemptId })
    .catch((error) => deps.log.warn('An execution did not start; the sweep will start another', { draftId, error }));
}

/** Whether the approval has settled this verdict already. */
export const isCovered = ({ settings }: ActiveAccount, { approval }: StoredDraft, check: Check) =>
  approval?.covers.some(
    (seen) =>
      seen.gate === check.gate &&
      // An override, for as long as the account allows those, also settles any lesser doubt of the same gate.
      (seen.verdict === 'block' ? settings.relevanceOverride : seen.code === check.code && seen.about === check.about),
  ) ?? false;

/** A block that neither ends by itself nor can be overridden. */
export const isFirm = (check: Check) => !isCooldown(check) && check.gate !== 'relevance';

function requireApprovable(account: ActiveAccount, draft: StoredDraft, overriding: boolean): void {
  const lasting = blocks(draft.checks).filter((check) => !isCooldown(check) && !isCovered(account, draft, check));
  const firm = lasting.find(isFirm);
  if (firm)
    throw new Problem(
      409,
      'draft_blocked',
      `The draft is blocked (${firm.code}), and that cannot be overridden. ${firm.reason}`,
    );
  if (lasting.length === 0) return;
  if (!account.settings.relevanceOverride)
    throw new Problem(
      409,
      'override_forbidden',
      'The draft is blocked as off topic, and this account forbids overriding that',
    );
  if (!overriding)
    throw new Problem(
      409,
      'draft_blocked',
      'The draft is blocked as off topic. Edit it, or approve it with "override": {"reason": "…"}',
    );
}

export function approved(
  deps: Storage,
  draft: StoredDraft,
  by: string,
  { at, override }: Omit<Approve, 'version'>,
): Transition {
  const sendAt = Math.max(deps.now(), at ? Date.parse(at) : 0);
  const isScheduled = sendAt > deps.now();
  const covers = draft.checks
    .filter(
      ({ gate, verdict, code }) =>
        (verdict === 'review' && code !== 'check_unavailable') || (verdict === 'block' && gate === 'relevance'),
    )
    .map(({ gate, verdict, code, about }) => ({ gate, verdict, code, about }));
  const overrideReason = covers.some(({ verdict }) => verdict === 'block')
    ? (override?.reason ?? draft.approval?.overrideReason)
    : undefined;
  const note = [isScheduled && `For ${iso(sendAt)}.`, overrideReason && `Overrode relevance: ${overrideReason}`]
    .filter(Boolean)
    .join(' ');
  return {
    to: {
      ...atRest(draft, 'approved'),
      approval: { version: draft.version, by, at: iso(sendAt), covers, overrideReason },
      delivery: isScheduled ? { ...newAttempt(deps, 0), wakeAt: sendAt } : newAttempt(deps, 1),
    },
    event: { by, action: isScheduled ? 'scheduled' : 'approved', note: note || undefined },
  };
}

/** Approving an approved draft again moves it to the new time. */
export async function approveDraft(
  deps: Storage & Executions,
  account: ActiveAccount,
  draftId: string,
  input: Approve,
  by: string,
): Promise<StoredDraft> {
  if (input.at && Date.parse(input.at) < deps.now() - HOUR)
    throw new Problem(400, 'invalid_request', `at: ${input.at} is over an hour ago. Leave it out to send now`);

  let ours: string | undefined;
  const draft = await changeDraft(deps, { accountId: account.id, draftId }, (draft) => {
    requireVersion(draft, input.version);
    requireStatus(draft, ['pending', 'blocked', 'approved', 'failed'], 'approved');
    if (!draft.text) throw new Problem(409, 'draft_blocked', `The draft has no text. ${draft.reason}`);
    requireApprovable(account, draft, input.override !== undefined);
    if (!input.at && draft.approval && draft.approval.at <= iso(deps.now())) return undefined;
    const transition = approved(deps, draft, by, input);
    ours = transition.to.delivery?.attemptId;
    return transition;
  });
  if (draft.delivery?.attemptId === ours && draft.delivery?.tries === 1) await startAttempt(deps, draft);
  return draft;
}

export function rejectDraft(
  deps: Storage,
  ref: DraftRef,
  { version, reason }: Reject,
  by: string,
): Promise<StoredDraft> {
  return changeDraft(deps, ref, (draft) => {
    requireVersion(draft, version);
    if (draft.status === 'rejected') return undefined;
    requireStatus(draft, ['generating', 'pending', 'blocked', 'approved', 'failed'], 'rejected');
    return { to: atRest(asItWas(draft), 'rejected', reason), event: { by, action: 'rejected', note: reason } };
  });
}
