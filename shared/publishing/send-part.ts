import { setTimeout as sleep } from 'node:timers/promises';
import type { ActiveAccount } from '../accounts/accounts.ts';
import { Outcome } from '../contract/messages.ts';
import { refOf, type StoredDraft } from '../drafts/stored-draft.ts';
import { changeDraft } from '../drafts/transitions.ts';
import type { Images } from '../images/images.ts';
import { rulesOf } from '../network-rules/rules-of.ts';
import type { Network, Networks, Outgoing, Ticket } from '../networks/network.ts';
import { Refusal } from '../networks/refusal.ts';
import { SECOND } from '../platform/durations.ts';
import { explain } from '../platform/errors.ts';
import type { Storage } from '../platform/storage.ts';
import { nextPart, outboxOf } from './attempts.ts';
import { obstacleIn } from './obstacles.ts';

export type Sending = Storage & Networks & Images;

/** One invocation's right to send: `until` is when Lambda would end it. */
export type Turn = { account: ActiveAccount; network: Network; until: number; isOurs: (draft: StoredDraft) => boolean };

// A network can take some seconds to show a post that it has accepted.
const WAITS_FOR_PARENT = [0.5, 1, 1.5, 2, 3].map((seconds) => seconds * SECOND);
// A request that is cut short by the function's end leaves a doubt, so none is begun with less than this to go.
const ROOM_FOR_A_SEND = 11 * SECOND;

const outOfTime = (deps: Storage): Outcome => ({
  result: 'deferred',
  reason: 'The network is slow, so it goes on in a moment.',
  until: deps.now(),
});

function refusedBy(deps: Storage, error: unknown): Outcome | undefined {
  const obstacle = obstacleIn(error, deps.now());
  if (obstacle) return { result: 'deferred', ...obstacle };
  if (!(error instanceof Refusal)) return undefined;
  return { result: error.kind === 'uninvited' ? 'uninvited' : 'refused', reason: `${error.message}.` };
}

/** Writes down what is about to be sent. Nothing, if the claim has been lost meanwhile. */
async function file(deps: Storage, { isOurs }: Turn, draft: StoredDraft, key: string, ticket: Ticket) {
  const earlier = outboxOf(draft);
  const outbox = { key, ticket, since: earlier?.since ?? deps.now(), isRepeat: earlier !== undefined };
  return isOurs(await changeDraft(deps, refOf(draft), (now) => (isOurs(now) ? { to: { ...now, outbox } } : undefined)));
}

async function sendOnce(deps: Sending, turn: Turn, draft: StoredDraft, post: Outgoing): Promise<Outcome> {
  const { account, network } = turn;
  const earlier = outboxOf(draft);
  let ticket: Ticket = {};
  try {
    ticket = (await network.prepare?.(post, earlier?.ticket)) ?? ticket;
  } catch (error) {
    if (refusedBy(deps, error)) throw error;
    // Nothing is in doubt. The sweep makes another attempt when the lease ends, and counts them.
    deps.log.warn('A send could not be prepared', { ...refOf(draft), error });
    return { result: 'skipped' };
  }
  if (earlier && deps.now() - earlier.since >= rulesOf(account).repeatWindow)
    return { result: 'unknown', reason: 'An earlier send was never settled, and repeating it is no longer harmless' };
  if (network.prepare) {
    if (deps.now() + ROOM_FOR_A_SEND > turn.until) return outOfTime(deps);
    if (!(await file(deps, turn, draft, post.key, ticket))) return { result: 'skipped' };
  }
  const postId = await network.send(post, ticket);
  // An answer without an id is no proof of a post.
  return Outcome.parse({ result: 'sent', postId, url: network.linkTo?.(draft.sentParts?.[0] ?? postId) });
}

/** Sends the next part of a claimed draft. It is repeated only after the network has certainly refused it. */
export async function sendPart(deps: Sending, turn: Turn, draft: StoredDraft): Promise<Outcome> {
  const post = nextPart(draft, (id) => deps.readImage(draft.accountId, id));
  const waits = post.continuesThread && turn.network.prepare ? [...WAITS_FOR_PARENT] : [];
  for (;;)
    try {
      return await sendOnce(deps, turn, draft, post);
    } catch (error) {
      const wait = error instanceof Refusal && error.kind === 'parent_missing' && waits.shift();
      if (wait) {
        await sleep(wait);
        continue;
      }
      const refused = refusedBy(deps, error);
      if (!refused) deps.log.error('A send has an unknown outcome', { ...refOf(draft), error });
      return refused ?? { result: 'unknown', reason: explain(error) };
    }
}
