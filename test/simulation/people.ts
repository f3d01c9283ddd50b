import { MINUTE, SECOND } from '../../shared/platform/durations.ts';
import { iso } from '../../shared/platform/ids.ts';
import { COLLECTION, draftBody, postOf, readDraft, texts } from './world.ts';

/** What people do, and a record of what they asked and were told. Nothing here waits for an earlier action. */
export function createPeople(run, cast) {
  const asked = [];
  const textOf = new Map();

  async function ask(name, input, noted) {
    const entry = { name, ...noted, issued: run.witness.next() };
    asked.push(entry);
    entry.status = (await run.request(name, input)).status;
    entry.answered = run.witness.next();
  }

  /** Acts on the draft as it stands, or now and then as it stood a version ago. */
  function review(name, ref, body, n) {
    const { version: current, text } = readDraft(run.table, ref);
    textOf.set(`${ref.id} ${current}`, text);
    const version = n % 8 === 7 ? Math.max(1, current - 1) : current;
    const seen = { draftId: ref.id, version, text: textOf.get(`${ref.id} ${version}`), at: body.at };
    return ask(name, { account: ref.account, id: ref.id, body: { version, ...body } }, seen);
  }

  const changeTarget = ({ targetId }, change, isTypo) =>
    targetId &&
    ask('addPosts', { collection: COLLECTION, body: { posts: [postOf(targetId, change)] } }, { targetId, isTypo });

  const actions = {
    approve: (ref, n) => review('approveDraft', ref, {}, n),
    approveAll: () => cast.map((ref) => actions.approve(ref, 0)),
    schedule: (ref, n) => review('approveDraft', ref, { at: iso(run.clock.now() + (2 + n * 5) * MINUTE) }, n),
    edit: (ref, n) => review('editDraft', ref, { text: texts[n % texts.length] }, n >> 1),
    reject: (ref, n) => review('rejectDraft', ref, {}, n),
    /** Approves a blocked draft at the very moment that its cooldown ends. */
    approveAtRetry() {
      for (const ref of cast) {
        const wait = Date.parse(readDraft(run.table, ref).retryAt) - run.clock.now();
        if (wait > 0) run.clock.after(wait, () => actions.approve(ref, 0));
      }
    },
    draftUnattended: ({ targetId }, n) =>
      ask('createDraft', { account: 'bob', body: draftBody(texts[n % texts.length], targetId) }),
    /** Says truly what the network shows, which while a send is under way may be about to change. */
    resolve({ account, id }) {
      const { postId } = run.witness.sends.find(({ draftId }) => draftId === id) ?? {};
      return ask('resolveDraft', {
        account,
        id,
        body: postId ? { outcome: 'posted', postId } : { outcome: 'not_sent' },
      });
    },
    pause: ({ account }, n) => ask('pauseAccount', { account, body: { paused: n % 3 > 0 } }),
    pauseAll: (_, n) => ask('pauseDeployment', { body: { paused: n % 3 > 0 } }),
    dryRun: ({ account }, n) => ask('patchAccount', { account, body: { settings: { dryRun: n % 2 > 0 } } }),
    fixTypo: (ref) => changeTarget(ref, (text) => `${text}.`, true),
    changeFigure: (ref) => changeTarget(ref, (text) => text.replace('12', '21')),
    deleteTarget: ({ targetId }) =>
      targetId && ask('deletePost', { collection: COLLECTION, id: targetId }, { targetId }),
    sweep: () => run.sweep(),
    sweepTwice: () => [run.sweep(), run.sweep()],
    sweepOften() {
      for (let i = 1; i <= 6; i++) run.clock.after(i * 62 * SECOND, run.sweep);
    },
  };
  return { actions, asked };
}
