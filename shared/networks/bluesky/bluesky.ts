import type { Client } from '../network.ts';
import { pullMentions } from './mentions.ts';
import { linkTo } from './post-view.ts';
import { history, postAt, readPosts, search } from './reading.ts';
import { logIn, openPds, type Secret } from './session.ts';
import { findSent, prepare, retract, send } from './writing.ts';

export const bluesky: Client<'bluesky', Secret> = {
  logIn,
  open(session) {
    const pds = openPds(session);
    return {
      verify: pds.verify,
      linkTo,
      readPost: async (id) => (await readPosts(pds, [id]))[0],
      readPosts: (ids) => readPosts(pds, ids),
      postAt: (url) => postAt(pds, url),
      mentions: (pulling) => pullMentions(pds, pulling),
      search: (interest, pulling) => search(pds, interest, pulling),
      history: (pulling) => history(pds, pulling, session.now()),
      prepare: (post, earlier) => prepare(pds, session, post, earlier),
      send: (_post, ticket) => send(pds, ticket),
      findSent: (_post, ticket) => findSent(pds, ticket),
      retract: (id) => retract(pds, id),
    };
  },
};
