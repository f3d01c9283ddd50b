import { type Command, Option } from '@commander-js/extra-typings';
import type { Draft, Resolve } from '../../shared/contract/draft.ts';
import { positive, sendingTime } from '../arguments.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { Failure } from '../failure.ts';
import { print, tell } from '../output.ts';
import { canAsk, confirm } from '../prompts.ts';
import { draftOutcome, draftView } from '../views/draft.ts';
import { moment } from '../views/layout.ts';
import { waitFor } from '../waiting.ts';

/** The version on the screen. If the draft changes while the person reads, the server refuses it. */
async function confirmedVersion(draft: Draft, at: string | undefined): Promise<number> {
  // Without its variants, so that the only words on the screen are those that would go out.
  tell(`${draftView({ ...draft, variants: undefined })}\n`);
  if (await confirm(`Send this ${draft.kind} ${at ? `at ${moment(at)}` : 'now'}?`)) return draft.version;
  throw new Failure('draft', 'It was not approved.');
}

const isUnderWay = ({ status }: Draft) => status === 'approved' || status === 'sending';

function requireSent(draft: Draft): void {
  if (isUnderWay(draft))
    throw new Failure('waiting', `It has not gone out yet. See "quillgate drafts show ${draft.id}".`);
  if (draft.status === 'unknown')
    throw new Failure('draft', 'Quillgate is asking the network. If it stays unknown, use "quillgate drafts resolve".');
  if (draft.status !== 'posted' && draft.status !== 'handed_off') throw new Failure('draft', 'It did not go out.');
}

export function addReviewing(drafts: Command): void {
  accountCommand(drafts, 'approve', 'Approve a draft and see it go out', [
    'drafts approve DRAFT',
    'drafts approve DRAFT --version 2 --at "2027-01-31 09:00"',
    'drafts approve DRAFT --version 1 --override "It answers their second question"',
  ])
    .argument('<draft>', "the draft's id")
    .option('--version <number>', 'the version that you read; without it, the text is shown to confirm', positive)
    .option('--at <time>', 'send later: +2h, a local time, or ISO 8601', sendingTime)
    .option('--override <reason>', 'send despite a relevance block')
    .option('--no-wait', 'do not wait for the outcome')
    .option('--timeout <seconds>', 'how long to wait', positive, 120)
    .action(async (id, options) => {
      if (!options.version && !canAsk())
        throw new Failure(
          'usage',
          'Without a terminal, name the version that you read: --version N ("drafts show" has it).',
        );
      const { api, account } = await openAccount(options);
      const { at, override: reason } = options;
      const read = () => api.getDraft({ account, id });
      const version = options.version ?? (await confirmedVersion(await read(), at));
      const override = reason === undefined ? undefined : { reason };
      const approved = await api.approveDraft({ account, id, body: { version, at, override } });
      if (!options.wait || (at && Date.parse(at) > Date.now())) return print(options, approved, draftOutcome);

      const { paused, deploymentPaused } = await api.getStatus({ account });
      const isPaused = paused || deploymentPaused;
      if (isPaused) tell('Sending is paused. Lift that with "quillgate accounts resume".');
      const draft = await waitFor(approved, read, (now) => !isUnderWay(now), isPaused ? 0 : options.timeout);
      print(options, draft, isUnderWay(draft) || draft.status === 'posted' ? draftOutcome : draftView);
      requireSent(draft);
    });

  accountCommand(drafts, 'reject', 'Reject a draft, or call off a scheduled one', [
    'drafts reject DRAFT --reason "Too smug"',
  ])
    .argument('<draft>', "the draft's id")
    .option('--reason <text>', 'why')
    .option('--version <number>', 'refuse if the draft is no longer at this version', positive)
    .action(async (id, options) => {
      const { api, account } = await openAccount(options);
      const version = options.version ?? (await api.getDraft({ account, id })).version;
      print(options, await api.rejectDraft({ account, id, body: { version, reason: options.reason } }), draftOutcome);
    });

  accountCommand(drafts, 'resolve', 'Say what became of a send whose outcome is unknown', [
    'drafts resolve DRAFT --posted POST',
    'drafts resolve DRAFT --not-sent',
  ])
    .argument('<draft>', "the draft's id")
    .addOption(new Option('--posted <post>', 'it went out, with this id').conflicts('notSent'))
    .option('--not-sent', 'it did not go out')
    .action(async (id, options) => {
      const { posted: postId, notSent } = options;
      if (!postId && !notSent) throw new Failure('usage', 'Look at the network, then add --posted POST or --not-sent.');
      const { api, account } = await openAccount(options);
      const body: Resolve = postId ? { outcome: 'posted', postId } : { outcome: 'not_sent' };
      print(options, await api.resolveDraft({ account, id, body }), draftOutcome);
    });
}
