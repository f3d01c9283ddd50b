import * as z from 'zod';
import { Accepted, batch, listOf, Paging, Phrase } from '../fields.ts';
import { PastPost, Winner } from '../winner.ts';
import { ACCOUNT, type Route } from './route.ts';

export const winnerRoutes = {
  addHistory: {
    method: 'POST',
    path: `${ACCOUNT}/history`,
    summary: "Add the account's past posts and their results",
    scope: 'write',
    function: 'manage-posts',
    body: z.strictObject({ posts: batch(PastPost) }),
    output: Accepted,
    status: 202,
  },
  findWinners: {
    method: 'GET',
    path: `${ACCOUNT}/winners`,
    summary: "Find the account's best past posts on a topic",
    scope: 'read',
    function: 'find-winners',
    query: z.strictObject({ topic: Phrase.optional(), limit: Paging.shape.limit }),
    output: listOf(Winner),
  },
} as const satisfies Record<string, Route>;
