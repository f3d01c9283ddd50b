import type { History } from '../shared/files/history/history.ts';
import { postBatches } from '../shared/files/history/post-batches.ts';
import { asFailure, Failure } from './failure.ts';
import { withProgress } from './progress.ts';
import { counted } from './views/layout.ts';

/** Enough to hide the round trip, and few enough for a new AWS account's ten concurrent functions. */
const SENDERS = 3;

export function sendPosts<P>(files: History<P>[], total: number, add: (posts: P[]) => Promise<unknown>): Promise<void> {
  return withProgress('Sending', total, async (advance) => {
    let sent = 0;
    // One export after another, since two may hold the same post.
    for (const file of files) {
      // The senders share the batches, and the first to fail closes them for all.
      const batches = postBatches(file);
      const send = async () => {
        for await (const posts of batches) {
          await add(posts);
          sent += posts.length;
          advance(posts.length);
        }
      };
      const results = await Promise.allSettled(Array.from({ length: SENDERS }, send));
      const cause = results.find((result) => result.status === 'rejected')?.reason;
      if (!cause) continue;
      const { kind, message } = asFailure(cause);
      const advice = `${counted(sent, 'post')} of ${total.toLocaleString('en')} arrived. It is safe to run this again.`;
      throw new Failure(kind, `${message}\n${advice}`, { cause });
    }
  });
}
