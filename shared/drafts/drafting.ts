import { type ActiveAccount, loadAccount } from '../accounts/accounts.ts';
import type { DraftInput, DraftStatus, Edit, Redraft, Target } from '../contract/draft.ts';
import { snapshotOf } from '../gates/context-lock.ts';
import { announce, planJob } from '../jobs/enqueue.ts';
import type { Job } from '../jobs/job.ts';
import { withLastTry } from '../jobs/lease.ts';
import { networkOf } from '../networks/networks.ts';
import { getSeed } from '../notes/seeds.ts';
import type { Chat } from '../platform/chat.ts';
import { MINUTE } from '../platform/durations.ts';
import { Problem } from '../platform/errors.ts';
import type { Executions } from '../platform/executions.ts';
import { iso, newId } from '../platform/ids.ts';
import type { Queues } from '../platform/queues.ts';
import type { Search } from '../search/spaces.ts';
import { gateDraft } from './checking.ts';
import { refOf, type StoredDraft } from './stored-draft.ts';
import {
  addDraft,
  atRest,
  changeDraft,
  getDraft,
  requireStatus,
  requireVersion,
  SYSTEM,
  type Transition,
} from './transitions.ts';
import { approveUnattended } from './unattended.ts';
import { writeDraft } from './write.ts';

export type Drafting = Search & Chat & Queues & Executions;
export type Caller = { account: ActiveAccount; by: string; signal: AbortSignal };

const CHANGEABLE: DraftStatus[] = ['pending', 'blocked', 'approved', 'failed', 'rejected'];
const BACKGROUND_TRIES = 3;
const LASTING_FAULTS = ['model_output_unusable', 'model_key_refused', 'model_not_found'];

/** Another try in a few seconds would end the same way. */
const isLasting = (error: unknown): error is Problem =>
  error instanceof Problem && ([404, 422].includes(error.status) || LASTING_FAULTS.includes(error.code));

async function readTarget(deps: Search, account: ActiveAccount, id: string): Promise<Target> {
  const post = await networkOf(account).readPost(deps, account, id);
  if (!post)
    throw new Problem(
      404,
      'target_not_found',
      `targetId: there is no post "${id}" in the collection "${account.collection}"`,
    );
  return snapshotOf(post);
}

/** Gives a blank draft its text: the caller's, a writer's now, or a writer's in the background. */
async function fill(
  deps: Drafting,
  { account, by, signal }: Caller,
  blank: StoredDraft,
  { text, async, action }: Pick<Redraft, 'text' | 'async'> & { action: string },
  save: (transition: Transition) => Promise<StoredDraft>,
): Promise<StoredDraft> {
  const event = { by, action };
  if (text !== undefined)
    return save({
      to: await gateDraft(deps, account, { ...blank, text, origin: 'person' }, signal),
      event,
      gated: true,
    });
  if (!async) return save({ to: await writeDraft(deps, account, blank, signal), event, gated: true });

  const { job, change } = planJob(deps, { kind: 'draft', subject: account.id, ids: [blank.id], name: blank.id });
  const origin = (await deps.chat.isConfigured()) ? 'model' : 'extractive';
  const draft = await save({ to: { ...blank, origin }, event, also: [change] });
  await announce(deps, job);
  return draft;
}

export async function createDraft(deps: Drafting, caller: Caller, input: DraftInput): Promise<StoredDraft> {
  const { account } = caller;
  if (input.mentionProduct && !account.product)
    throw new Problem(400, 'invalid_request', 'mentionProduct: the account has no product');
  const seed = input.kind === 'post' && input.seedId ? await getSeed(deps, account.id, input.seedId) : undefined;
  const createdAt = iso(deps.now());
  const blank: StoredDraft = {
    id: newId(deps),
    accountId: account.id,
    version: 1,
    kind: input.kind,
    text: '',
    origin: 'person',
    status: 'generating',
    checks: [],
    sources: seed ? [{ type: 'seed', id: seed.id }] : [],
    target: input.kind === 'reply' ? await readTarget(deps, account, input.targetId) : undefined,
    brief: { seedId: seed?.id, topic: input.topic, mentionProduct: input.mentionProduct },
    history: [],
    createdAt,
    updatedAt: createdAt,
  };
  const draft = await fill(deps, caller, blank, { ...input, action: 'created' }, (transition) =>
    addDraft(deps, transition),
  );
  return approveUnattended(deps, account, draft);
}

/** The next version of a draft, and the way to store it unless the draft has moved on meanwhile. */
async function nextVersion(deps: Search, { account }: Caller, draftId: string, version: number) {
  const ref = { accountId: account.id, draftId };
  const changeable = (draft: StoredDraft) => {
    requireVersion(draft, version);
    requireStatus(draft, CHANGEABLE, 'changed');
    return draft;
  };
  const next = { ...atRest(changeable(await getDraft(deps, ref)), 'generating'), version: version + 1 };
  const save = (transition: Transition) =>
    changeDraft(deps, ref, (draft) => ({
      ...transition,
      to: { ...transition.to, history: changeable(draft).history },
    }));
  return { next, save };
}

/** The target stays as it was first seen: only a redraft accepts that it has changed. */
export async function editDraft(
  deps: Drafting,
  caller: Caller,
  draftId: string,
  { version, text }: Edit,
): Promise<StoredDraft> {
  const { next, save } = await nextVersion(deps, caller, draftId, version);
  const to = await gateDraft(
    deps,
    caller.account,
    { ...next, text, origin: next.text ? next.origin : 'person' },
    caller.signal,
  );
  return save({ to, event: { by: caller.by, action: 'edited' }, gated: true });
}

export async function redraft(deps: Drafting, caller: Caller, draftId: string, input: Redraft): Promise<StoredDraft> {
  const { next, save } = await nextVersion(deps, caller, draftId, input.version);
  const target = next.target && (await readTarget(deps, caller.account, next.target.id));
  const blank = {
    ...next,
    target,
    text: '',
    checks: [],
    sources: next.brief.seedId ? [{ type: 'seed' as const, id: next.brief.seedId }] : [],
    generation: undefined,
    semanticSimilarity: undefined,
    contextLockSimilarity: undefined,
    currentTargetText: undefined,
  };
  return fill(deps, caller, blank, { ...input, action: 'redrafted' }, save);
}

export async function writeInBackground(deps: Drafting, job: Job): Promise<void> {
  const [account, blank] = await Promise.all([
    loadAccount(deps, job.subject),
    getDraft(deps, { accountId: job.subject, draftId: job.ids[0] ?? '' }),
  ]);
  const isAwaited = (draft: StoredDraft) => draft.status === 'generating' && draft.version === blank.version;
  if (!isAwaited(blank)) return;
  const end = (transition: Transition) =>
    changeDraft(deps, refOf(blank), (draft) => (isAwaited(draft) ? transition : undefined));
  const fail = (reason: string) =>
    end({ to: atRest(blank, 'failed', reason), event: { by: SYSTEM, action: 'failed', note: reason } });

  const write = async () => {
    try {
      // A minute under the worker's timeout.
      const to = await writeDraft(deps, account, blank, AbortSignal.timeout(9 * MINUTE));
      await approveUnattended(deps, account, await end({ to, event: { by: SYSTEM, action: 'written' }, gated: true }));
    } catch (error) {
      if (!isLasting(error)) throw error;
      await fail(error.message);
    }
  };
  await withLastTry(job, BACKGROUND_TRIES, write, fail);
}
