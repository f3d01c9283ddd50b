import { HOUR, MINUTE } from '../../shared/platform/durations.ts';
import { accounts, settings, targets, texts } from './world.ts';

const COURTESY = texts.at(-1);
// The product's five minutes, and one more for the way from the claim to the network.
const LATE_AFTER = 6 * MINUTE;

const succeeded = ({ status }) => status < 300;
const rootOf = ({ inReplyToId }) => targets[inReplyToId].inReplyToId ?? inReplyToId;

/** Judged from what people asked and were told, not from the approval that the product stored. */
function wasApproved(send, draft, asked) {
  const own = asked.filter(({ draftId }) => draftId === send.draftId);
  const isVoided = (approval) =>
    own
      .filter(succeeded)
      .some((other) =>
        other.name === 'approveDraft'
          ? other.at && other.issued > approval.answered
          : other.version >= approval.version,
      );
  const [created] = draft.history;
  const unattended = accounts[send.account].autoApprove && created.verdicts.length === 0 && draft.version === 1;
  if (unattended && draft.approval?.by === 'autoApprove') return !isVoided({ version: 1, answered: 0 });
  return own.some(
    (approval) =>
      approval.name === 'approveDraft' &&
      approval.issued < send.order &&
      approval.text === send.text &&
      approval.version === draft.version &&
      !(Date.parse(approval.at) > send.at) &&
      !isVoided(approval),
  );
}

function answersAChangedTarget(send, { target }, asked) {
  // A draft that was written after the change answers the new text.
  if (target?.text !== targets[send.inReplyToId]?.text) return false;
  const changes = asked.filter(({ targetId }) => targetId && targetId === send.inReplyToId);
  // Fixing a typo also puts the figure back.
  if (changes.some(({ isTypo }) => isTypo)) return false;
  return changes.some((change) => succeeded(change) && change.answered < send.started);
}

function* cooldownsExceeded(send, earlier, isLate) {
  if (send.text !== COURTESY && earlier.some(({ text }) => text === send.text)) yield 'text';
  const own = earlier.filter(({ account }) => account === send.account);
  const within = (ms, sends) => sends.filter(({ at }) => send.at - at < ms);
  if (isLate(send) && within(settings.catchUpMinutes * MINUTE, own).some(isLate)) yield 'catch-up';
  if (!send.inReplyToId) return;

  const replies = own.filter(({ inReplyToId }) => inReplyToId);
  const { authorId, inReplyToId: isMention } = targets[send.inReplyToId];
  const sameAuthor = (other) => targets[other.inReplyToId].authorId === authorId;
  // An exempt answer that was claimed later may overtake this one.
  const sameRoot = (other) => rootOf(other) === rootOf(send) && other.claimed < send.claimed;
  if (replies.some(({ inReplyToId }) => inReplyToId === send.inReplyToId)) yield 'target';
  if (within(settings.authorCooldownHours * HOUR, replies).some(sameAuthor)) yield 'author';
  if (!isMention && within(settings.rootCooldownHours * HOUR, replies).some(sameRoot)) yield 'root';
  if (within(HOUR, replies).length >= settings.maxRepliesPerHour) yield 'hour';
}

/** Everything that is wrong with a schedule that has come to rest. */
export function* violations({ sends, asked, drafts, holds }) {
  const draftOf = (send) => drafts.find(({ id }) => id === send.draftId);
  const isLate = (send) => send.at - Date.parse(draftOf(send).approval?.at) > LATE_AFTER;
  for (const [i, send] of sends.entries()) {
    const { draftId } = send;
    const earlier = sends.slice(0, i);
    const others = earlier.filter((other) => other.draftId !== draftId);
    if (others.length < earlier.length) yield `twice: ${draftId}`;
    if (!wasApproved(send, draftOf(send), asked)) yield `unapproved: ${draftId}`;
    if (!send.claimed) yield `unclaimed: ${draftId}`;
    if (send.stoppedBy) yield `stopped: ${draftId} was claimed and sent while ${send.stoppedBy}`;
    if (answersAChangedTarget(send, draftOf(send), asked)) yield `changed target: ${draftId}`;
    for (const name of cooldownsExceeded(send, others, isLate)) yield `cooldown: ${name}, by ${draftId}`;
  }

  for (const { id, status, reason, text, post, history } of drafts) {
    const send = sends.find(({ draftId }) => draftId === id);
    if (!['pending', 'blocked', 'rejected', 'failed', 'posted'].includes(status)) yield `stuck: ${id} is ${status}`;
    else if (send ? status !== 'posted' || post.id !== send.postId || text !== send.text : status === 'posted')
      yield `disagrees: ${id} is ${status}, and the network ${send ? 'has' : 'lacks'} it`;
    const byPerson = ['created', 'edited'].includes(history.at(-1).action) && status === 'pending';
    if (!reason && !byPerson && !['posted', 'rejected'].includes(status)) yield `silent: ${id} is ${status}`;
  }
  for (const { draftId, key } of holds)
    if (!sends.some((send) => send.draftId === draftId)) yield `leftover: ${draftId} holds ${key}`;
}
