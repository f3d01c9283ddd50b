import type { Check, Gate } from '../../shared/contract/check.ts';
import type { Draft, DraftStatus, Source } from '../../shared/contract/draft.ts';
import { lines, moment, oneLine, paragraphs, quotation, table } from './layout.ts';

const STATUSES: Record<DraftStatus, string> = {
  generating: 'is being written',
  pending: 'waits for approval',
  approved: 'is approved',
  sending: 'is being sent',
  posted: 'is posted',
  blocked: 'is blocked',
  rejected: 'is rejected',
  failed: 'failed',
  unknown: 'may or may not have been sent',
  handed_off: 'is yours to post by hand',
  expired: 'has expired',
};

const VERDICTS: Record<Check['verdict'], string> = { pass: 'ok', review: 'CHECK', block: 'BLOCKED' };
const SOURCES: Record<Source['type'], string> = { winner: 'past post', seed: 'seed', note: 'note' };
const WRITERS: Record<Draft['origin'], string> = {
  person: 'written by a person',
  model: 'written by a model',
  extractive: 'extracted from your notes',
};

/** A gate that is not listed goes by its own name. */
const GATES: Partial<Record<Gate, string>> = {
  context_lock: 'Post unchanged',
  self_reply: 'Not your own post',
  never_answer: 'Author not excluded',
  reply_policy: 'Replies allowed',
  root_only: 'Start of a thread',
  target_age: 'Post recent enough',
  relevance: 'On topic',
  root_cooldown: 'Thread cooldown',
  author_cooldown: 'Author cooldown',
  hourly_rate: 'Hourly limit',
  one_reply: 'Not yet answered',
  repetition: 'Not a repeat',
  near_repeat: 'Not a near repeat',
  length: 'Length',
  banned: 'Nothing banned',
  debris: 'No model debris',
  leak: 'No prompt leak',
  grounding: 'Claims supported',
};

export function draftOutcome(draft: Draft): string {
  const { id, version, status, approval, post, reason, retryAt } = draft;
  const when = status === 'approved' && approval ? ` for ${moment(approval.at)}` : '';
  return lines(
    `Draft ${id}, version ${version}, ${STATUSES[status]}${when}${post ? ` as ${post.id}` : ''}.`,
    reason && oneLine(reason),
    retryAt && `It can be sent from ${moment(retryAt)}.`,
  );
}

export function draftView(draft: Draft): string {
  const { target, currentTargetText, text, checks, sources } = draft;
  const verdicts = checks.map(({ verdict, gate, reason }) => [VERDICTS[verdict], GATES[gate] ?? gate, reason]);
  const origins = sources.map(({ type, id }) => [SOURCES[type], id]);
  return paragraphs(
    draftOutcome(draft),
    target && lines(`In answer to ${target.authorId} (${target.id}):`, quotation(target.text)),
    currentTargetText !== undefined && lines('That post now says:', quotation(currentTargetText)),
    text && lines(`The ${draft.kind}, ${WRITERS[draft.origin]}:`, quotation(text)),
    checks.length > 0 && lines('Gates:', table(verdicts, '  ')),
    sources.length > 0 && lines('Sources:', table(origins, '  ')),
  );
}
