import type { Client } from '../network.ts';
import { Refusal } from '../refusal.ts';
import { apiOf, NAME, segment } from './api.ts';
import { readProfile } from './profile.ts';
import { history, mentions, search } from './pulling.ts';
import { postAt, readPost, readPosts } from './reading.ts';
import { findSent, prepare, retract, send } from './sending.ts';

/** The token lasts until it is revoked, so there is nothing to refresh. */
type Secret = { accessToken: string };

export const mastodon: Client<'mastodon', Secret> = {
  async logIn(line, { server, accessToken }) {
    const api = apiOf(line, server, async () => accessToken);
    return { profile: await readProfile(api, server), secret: { accessToken } };
  },

  open(session) {
    const { profile, now, log } = session;
    const { server, handle } = profile;
    if (!server) throw new Refusal(NAME, 'not_connected');
    const api = apiOf(session, server, async () => (await session.secret()).accessToken);
    const home = { api, profile, now, log };
    return {
      verify: () => readProfile(api, server),
      readPost: (id) => readPost(home, id),
      readPosts: (ids) => readPosts(home, ids),
      postAt: (url) => postAt(home, url),
      mentions: (pulling) => mentions(home, pulling),
      search: (interest, pulling) => search(home, interest, pulling),
      history: (pulling) => history(home, pulling),
      prepare: (post, earlier) => prepare(home, post, earlier),
      send: (post, ticket) => send(home, post, ticket),
      findSent: (post, ticket, since) => findSent(home, post, ticket, since),
      retract: (id) => retract(home, id),
      linkTo: (id) => `${server}/@${segment(handle.split('@')[0] ?? '')}/${segment(id)}`,
    };
  },
};
