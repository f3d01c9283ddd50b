import type { Command } from '@commander-js/extra-typings';
import type { Draft } from '../../shared/contract/draft.ts';
import { positive, textArgument } from '../arguments.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { Failure } from '../failure.ts';
import { print } from '../output.ts';
import { draftView } from '../views/draft.ts';
import { waitFor } from '../waiting.ts';

type Opened = Awaited<ReturnType<typeof openAccount>>;

/** As long as the server gives a writer. */
const WRITING_SECONDS = 600;
const OWN_TEXT = 'your own words, or - to read them from standard input; no model writes';
const VERSION = 'refuse if the draft is no longer at this version';

/** A model writes in the background, since a slow one outlasts a request. */
const wording = async (text: string | undefined) =>
  text === undefined ? { async: true } : { text: await textArgument(text) };

async function showWritten({ api, account }: Opened, first: Draft, options: { json?: boolean }): Promise<void> {
  const read = () => api.getDraft({ account, id: first.id });
  const draft = await waitFor(first, read, ({ status }) => status !== 'generating', WRITING_SECONDS);
  print(options, draft, draftView);
  if (draft.status === 'generating') throw new Failure('waiting', `See "quillgate drafts show ${draft.id}" later.`);
  if (draft.status === 'failed') throw new Failure('draft', 'The draft could not be written.');
  if (draft.status === 'blocked') throw new Failure('draft', 'The draft is saved, but blocked.');
}

export function addWriting(drafts: Command): void {
  accountCommand(drafts, 'post', 'Draft a post', [
    'drafts post --topic pricing',
    'drafts post --text "We open at six."',
  ])
    .option('--topic <phrase>', 'what to write about')
    .option('--seed <id>', 'the post idea to write from')
    .option('--text <text>', OWN_TEXT)
    .option('--mention-product', "bring in the account's product")
    .action(async (options) => {
      const opened = await openAccount(options);
      const { topic, seed: seedId, mentionProduct } = options;
      const body = { kind: 'post' as const, topic, seedId, mentionProduct, ...(await wording(options.text)) };
      await showWritten(opened, await opened.api.createDraft({ account: opened.account, body }), options);
    });

  accountCommand(drafts, 'reply', 'Draft a reply', ['drafts reply POST', 'drafts reply POST --text "How warm was it?"'])
    .argument('<post>', 'the id of the post to answer, as "feed" shows it')
    .option('--topic <phrase>', 'what to bring up')
    .option('--text <text>', OWN_TEXT)
    .option('--mention-product', "bring in the account's product")
    .action(async (targetId, options) => {
      const opened = await openAccount(options);
      const { topic, mentionProduct } = options;
      const body = { kind: 'reply' as const, targetId, topic, mentionProduct, ...(await wording(options.text)) };
      await showWritten(opened, await opened.api.createDraft({ account: opened.account, body }), options);
    });

  accountCommand(drafts, 'edit', "Replace a draft's text, which voids its approval", [
    'drafts edit DRAFT --text "We open at seven."',
    'drafts edit DRAFT --version 2 --text - < post.txt',
  ])
    .argument('<draft>', "the draft's id")
    .requiredOption('--text <text>', 'the new text, or - to read it from standard input')
    .option('--version <number>', VERSION, positive)
    .action(async (id, options) => {
      const opened = await openAccount(options);
      const { api, account } = opened;
      const version = options.version ?? (await api.getDraft({ account, id })).version;
      const body = { version, text: await textArgument(options.text) };
      await showWritten(opened, await api.editDraft({ account, id, body }), options);
    });

  accountCommand(drafts, 'redraft', 'Write a draft again, against its target as it now stands', [
    'drafts redraft DRAFT',
  ])
    .argument('<draft>', "the draft's id")
    .option('--text <text>', OWN_TEXT)
    .option('--version <number>', VERSION, positive)
    .action(async (id, options) => {
      const opened = await openAccount(options);
      const { api, account } = opened;
      const version = options.version ?? (await api.getDraft({ account, id })).version;
      const body = { version, ...(await wording(options.text)) };
      await showWritten(opened, await api.redraft({ account, id, body }), options);
    });
}
