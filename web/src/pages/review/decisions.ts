import { useQueryClient } from '@tanstack/react-query';
import { ApiError, type Client, createClient } from '../../../../shared/contract/client.ts';
import type { Draft, Reject } from '../../../../shared/contract/draft.ts';
import type { Approve } from '../../../../shared/contract/schedule.ts';
import { explain } from '../../api.ts';
import { readKept } from '../../kept.ts';
import { untilInUse } from '../../polling.ts';
import { useAccount } from '../../session.ts';
import { createStore } from '../../store.ts';
import { toast } from '../../ui/toasts.tsx';
import { sentence } from '../../words.ts';
import { nameOf } from './wording.ts';

// A decision waits in the browser for a few seconds, so that it can be undone. This state is outside React because a
// decision must be sent, and its outcome told, after the page that made it has gone.

const UNDO_SECONDS = 5;
/** The pauses between looks at an approved draft, in seconds. A later return shows in the queue. */
const LOOKS = [1, 1, 2, 4, 8, 15, 30, 60];

/** It has no version: that is always the one of the draft on screen. */
export type Decision = { said: string } & ({ approve: Omit<Approve, 'version'> } | { reject: Omit<Reject, 'version'> });
export type Held = { draft: Draft; decision: Decision; send: () => void; timer: ReturnType<typeof setTimeout> };

const decisions = createStore({
  held: [] as Held[],
  /** The drafts whose decision is held or unanswered. */
  away: new Set<string>(),
  /** Drafts as answers last gave them. */
  known: new Map<string, Draft>(),
});
const change = (changes: Partial<ReturnType<typeof decisions.get>>) =>
  decisions.set({ ...decisions.get(), ...changes });

export const useDecisions = decisions.useValue;

export function learn(draft: Draft): void {
  if (draft.updatedAt >= (decisions.get().known.get(draft.id)?.updatedAt ?? ''))
    change({ known: new Map(decisions.get().known).set(draft.id, draft) });
}

const bringBack = ({ id }: Draft) =>
  change({ away: new Set([...decisions.get().away].filter((other) => other !== id)) });

function release(held: Held): void {
  clearTimeout(held.timer);
  change({ held: decisions.get().held.filter((other) => other !== held) });
}

export function undo(held: Held): void {
  release(held);
  bringBack(held.draft);
}

export function sendHeld(): void {
  for (const { send } of decisions.get().held) send();
}

// A hidden tab may be frozen or closed with no further warning.
document.addEventListener('visibilitychange', () => document.visibilityState === 'hidden' && sendHeld());
addEventListener('pagehide', sendHeld);

export const submit = (api: Client, account: string, { id, version }: Draft, decision: Decision) =>
  'approve' in decision
    ? api.approveDraft({ account, id, body: { ...decision.approve, version } })
    : api.rejectDraft({ account, id, body: { ...decision.reject, version } });

/** Approved for now, and not yet at rest. */
export const isLeaving = ({ status, approval, updatedAt }: Draft) =>
  status === 'sending' || (status === 'approved' && approval !== undefined && approval.at <= updatedAt);

function tellOutcome(draft: Draft): void {
  const { status, reason = '', history } = draft;
  // A person who took the approval back needs no telling.
  if (status === 'posted' || history.at(-1)?.by !== 'quillgate') return;
  const told = { unknown: 'may not have gone out', handed_off: 'is yours to send' }[status as string];
  const what = told ?? (draft.sentParts?.length ? 'is only partly out' : 'was not sent');
  // The card has all of the reason. On a phone, a long message would cover the next draft.
  const [why = ''] = told ? [] : reason.split(/(?<=[.!?]) /);
  if (status === 'approved' || status === 'sending') toast(`${nameOf(draft)} has not gone out yet. ${why}`);
  else toast(`${nameOf(draft)} ${what}. ${why && sentence(why)} It is back under To do.`, { failed: true });
}

async function follow(api: Client, account: string, approved: Draft): Promise<void> {
  let draft = approved;
  for (const seconds of LOOKS) {
    await new Promise((resolve) => setTimeout(resolve, seconds * 1_000));
    await untilInUse();
    draft = await api.getDraft({ account, id: draft.id }).catch(() => draft);
    if (!isLeaving(draft) || (draft.status === 'approved' && draft.reason)) break;
  }
  learn(draft);
  tellOutcome(draft);
}

function refusal(draft: Draft, decision: Decision, error: unknown): string {
  const done = 'approve' in decision ? 'approved' : 'rejected';
  if (!(error instanceof ApiError) || error.status >= 500)
    return `${nameOf(draft)} may not have been ${done}. ${explain(error)}`;
  const why = error.code === 'stale_version' ? 'It changed after you saw it, so look at it again.' : explain(error);
  return `${nameOf(draft)} was not ${done}. ${why}`;
}

export function useHold() {
  const { account } = useAccount();
  const queries = useQueryClient();
  const refresh = () =>
    queries.invalidateQueries({ queryKey: [account], predicate: ({ meta }) => !meta?.keptOnChange });

  return (draft: Draft, decision: Decision): void => {
    if (decisions.get().away.has(draft.id)) return;
    // The token is taken now, since signing out is one way to leave the page.
    const api = createClient({
      url: location.origin,
      token: readKept('token') ?? '',
      fetch: (input, init) => fetch(input, { ...init, keepalive: true }),
    });
    async function send() {
      release(held);
      const answer = await submit(api, account, draft, decision).catch((error) => {
        toast(refusal(draft, decision, error), { failed: true });
        return undefined;
      });
      // After a refusal, the draft returns as it now stands.
      const current = answer ?? (await api.getDraft({ account, id: draft.id }).catch(() => draft));
      learn(current);
      bringBack(draft);
      if (isLeaving(current)) await follow(api, account, current);
      await refresh();
    }
    const held: Held = { draft, decision, send, timer: setTimeout(send, UNDO_SECONDS * 1_000) };
    change({ held: [...decisions.get().held, held], away: new Set(decisions.get().away).add(draft.id) });
  };
}
