import { type ActiveAccount, isDeploymentPaused, loadAccount } from '../accounts/accounts.ts';
import { SEND_LEASE_SECONDS } from '../contract/deployment.ts';
import { type Attempt, Outcome } from '../contract/messages.ts';
import type { StoredDraft } from '../drafts/stored-draft.ts';
import { changeDraft, SYSTEM, settledBy, type Transition } from '../drafts/transitions.ts';
import { catchUpQuota, planReservation, quotasOf, readStandings, standingCheck } from '../gates/reservations.ts';
import { blocks, inOrder } from '../gates/verdicts.ts';
import type { Sending } from '../networks/network.ts';
import { networkOf } from '../networks/networks.ts';
import { MINUTE, SECOND } from '../platform/durations.ts';
import { explain } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import type { Storage } from '../platform/storage.ts';
import { DRY_RUN, isOn, postponed, returned } from './attempts.ts';

// Longer than a recovery takes, so that only an outage makes a draft late.
const LATE_AFTER = 5 * MINUTE;

/** Keeps the draft waiting if its account or the deployment is paused. */
export async function heldByPause(
  deps: Storage,
  account: ActiveAccount,
  draft: StoredDraft,
): Promise<Transition | undefined> {
  const paused = account.paused ? 'account' : (await isDeploymentPaused(deps)) && 'deployment';
  return paused ? postponed(draft, `The ${paused} is paused.`, deps.now() + 30 * SECOND) : undefined;
}

async function claim(
  deps: Storage,
  account: ActiveAccount,
  draft: StoredDraft,
  owner: string,
): Promise<Transition | undefined> {
  const { delivery, approval } = draft;
  if (!delivery?.verified || approval?.version !== draft.version) return undefined;
  if (account.settings.dryRun) return returned(draft, DRY_RUN);

  const isLate = delivery.heldBack || deps.now() - Date.parse(approval.at) > LATE_AFTER;
  const [held, cooldowns, spacing] = await Promise.all([
    heldByPause(deps, account, draft),
    readStandings(deps, quotasOf(account, { ...draft, ...delivery.verified }), draft.id),
    readStandings(deps, isLate ? [catchUpQuota(account)] : [], draft.id),
  ]);
  if (held) return held;

  const fresh = cooldowns.map(standingCheck);
  if (blocks(fresh).length > 0) {
    const checks = inOrder([
      ...draft.checks.filter((check) => !fresh.some(({ gate }) => gate === check.gate)),
      ...fresh,
    ]);
    return { to: settledBy({ ...draft, checks }, fresh), event: { by: SYSTEM, action: 'blocked' }, gated: true };
  }
  const turn = spacing[0]?.fullUntil;
  if (turn) return postponed(draft, 'It is late, and late drafts go out one at a time.', turn);

  const standings = [...cooldowns, ...spacing];
  const holds = standings.map((standing) => standing.key);
  const wakeAt = deps.now() + SEND_LEASE_SECONDS * SECOND;
  return {
    to: {
      ...draft,
      status: 'sending',
      reason: undefined,
      delivery: { ...delivery, wakeAt, claim: { owner, holds, lookups: 0 } },
    },
    event: { by: SYSTEM, action: 'claimed' },
    also: standings.map((standing) => planReservation(standing, draft.id, deps.now())),
  };
}

/** Claims the draft with its cooldowns, then calls the network once. Only the invocation that made the claim sends. */
export async function sendDraft(deps: Sending, attempt: Attempt): Promise<Outcome> {
  const owner = newId(deps);
  const account = await loadAccount(deps, attempt.accountId);
  const draft = await changeDraft(deps, attempt, (draft) =>
    isOn(draft, attempt, 'approved') ? claim(deps, account, draft, owner) : undefined,
  );
  if (draft.delivery?.claim?.owner !== owner) return { result: 'skipped' };

  try {
    const sent = await networkOf(account).send(deps, account, {
      key: draft.id,
      text: draft.text,
      inReplyToId: draft.target?.id,
    });
    // An answer without an id is no proof of a post.
    return Outcome.parse(sent);
  } catch (error) {
    deps.log.error('A send has an unknown outcome', { ...attempt, error });
    return { result: 'unknown', reason: explain(error) };
  }
}
