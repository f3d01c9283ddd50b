import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Profile } from '../../contract/network.ts';
import { xRules } from '../../network-rules/x.ts';
import { xPrices } from '../../network-rules/x-prices.ts';
import { explain, Problem } from '../../platform/errors.ts';
import { lastOfEach } from '../../platform/lists.ts';
import type { Client } from '../network.ts';
import { Refusal } from '../refusal.ts';
import { contentOf } from './answers.ts';
import { ask, type Caller, type XSecret } from './api.ts';
import { currentPosts, unreadable } from './lookup.ts';
import { addressOfPost, postOf } from './posts.ts';
import { pullsFor } from './pulling.ts';
import { readerFor } from './reader.ts';
import { sendsFor } from './sending.ts';
import { User } from './wire.ts';

const WAITS_AFTER_REFRESH = [200, 1_000];

const Me = z.object({ data: User });

const whoAmI = (caller: Caller): Promise<Profile> =>
  caller.charge('network_read', xPrices.userRead, async () => {
    const { id, username } = contentOf(await ask(caller, { path: 'users/me' }), Me, caller.now()).data;
    return { value: { authorId: id, handle: username }, cost: xPrices.userRead };
  });

export const x: Client<'x', XSecret> = {
  async logIn(line, { oauth1, oauth2, ownsApp }) {
    const given: XSecret = { oauth1, oauth2, ownsApp };
    let secret = given;
    const caller: Caller = {
      ...line,
      secret: async () => secret,
      async renew(stale, refresh) {
        secret = await refresh(stale);
        return secret;
      },
    };
    for (const waits = [...WAITS_AFTER_REFRESH]; ; )
      try {
        const profile = await whoAmI(caller);
        return { profile, secret };
      } catch (error) {
        if (secret === given) throw error;
        // The refresh token that was given is spent, and its successor is kept only if this gets through.
        const wait = (!(error instanceof Refusal) || error.kind === 'unreachable') && waits.shift();
        if (!wait) {
          const { status, code } = error instanceof Problem ? error : { status: 502, code: 'network_failed' };
          const detail = `${explain(error)}. The refresh token was spent on the way, so connect with a new pair of tokens`;
          throw new Problem(status, code, detail, { cause: error });
        }
        await sleep(wait);
      }
  },

  open(session) {
    const read = readerFor(session);

    async function readPosts(ids: readonly string[]) {
      const posts = (await currentPosts(read, ids, { withAuthors: true })).map(({ tweet, includes }) => {
        const post = postOf(tweet, includes, session.profile);
        if (!post) throw unreadable();
        return post;
      });
      return lastOfEach(posts, ({ id }) => id);
    }
    const readPost = async (id: string) => (await readPosts([id]))[0];

    return {
      verify: () => whoAmI(session),
      readPost,
      readPosts,
      postAt: (url) => readPost(xRules.readLink(url)?.id ?? ''),
      linkTo: (id) => addressOfPost(id, session.profile.handle),
      ...sendsFor(session, read),
      ...pullsFor(session, read),
    };
  },
};
