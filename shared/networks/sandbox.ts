import { bumpCounts, planPost, readPost } from '../collections/posts.ts';
import { Post } from '../contract/feed.ts';
import { announce } from '../jobs/enqueue.ts';
import { iso } from '../platform/ids.ts';
import type { Network, NetworkAccount } from './network.ts';

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

export const receiptsOf = (accountId: string) => `SANDBOX#${accountId}`;

// Outlives the post, so that a repeated send does not bring back one that was deleted.
const receiptKey = (account: NetworkAccount, key: string) => ({ pk: receiptsOf(account.id), sk: key });

/** The product's own network: its posts are the rows of a collection, and publishing adds one. */
export const sandbox: Network = {
  allowsUnattendedReplies: true,

  measure: (account, text) => ({
    length: [...graphemes.segment(text)].length,
    limit: account.settings.sandboxMaxLength,
  }),

  readPost: (deps, account, id) => readPost(deps, account.collection, id),

  async send(deps, account, { key, text, inReplyToId }) {
    const parent = inReplyToId === undefined ? undefined : await readPost(deps, account.collection, inReplyToId);
    if (inReplyToId !== undefined && !parent)
      return { result: 'refused', reason: 'The post being answered was deleted' };

    const postId = `sandbox-${key}`;
    const rootId = parent && (parent.rootId ?? parent.inReplyToId ?? parent.id);
    const post = Post.parse({
      id: postId,
      authorId: account.handle,
      text,
      timestamp: iso(deps.now()),
      inReplyToId,
      rootId,
    });
    const { job, changes } = planPost(deps, account.collection, post);
    const receipt = { put: { key: receiptKey(account, key), data: { postId } }, over: undefined };
    if (await deps.unretriedTable.commit(receipt, ...changes)) await announce(deps, job);
    return { result: 'sent', postId };
  },

  async react(deps, account, postId, count) {
    const key = { pk: `ACCOUNT#${account.id}`, sk: `REACTION#${count}#${account.collection}#${postId}` };
    const receipt = { put: { key, data: { postId, count } }, over: undefined };
    const result = await bumpCounts(deps, account.collection, postId, { [count]: 1 }, [receipt]);
    if (!result) return 'gone';
    return result === 'refused' ? 'already_done' : 'done';
  },

  findSent: async ({ table }, account, key) =>
    (await table.get<{ postId: string }>(receiptKey(account, key)))?.data.postId,
};
