import { Post } from '../feed.ts';
import { FetchInput, Pull, PullInput } from '../pull.ts';
import { ACCOUNT, type Route } from './route.ts';

export const pullingRoutes = {
  fetchPost: {
    method: 'POST',
    path: `${ACCOUNT}/posts/fetch`,
    summary: 'Bring in one post by its address, so that it can be answered',
    scope: 'write',
    function: 'pull-posts',
    body: FetchInput,
    output: Post,
  },
  startPull: {
    method: 'POST',
    path: `${ACCOUNT}/pull`,
    summary: "Pull mentions, posts on the interests and the account's own posts now",
    scope: 'write',
    function: 'pull-posts',
    body: PullInput,
    output: Pull,
    status: 202,
  },
  getPull: {
    method: 'GET',
    path: `${ACCOUNT}/pull`,
    summary: "Show what the last pulls brought, and today's reads",
    scope: 'read',
    function: 'pull-posts',
    output: Pull,
  },
} as const satisfies Record<string, Route>;
