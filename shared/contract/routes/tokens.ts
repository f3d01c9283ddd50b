import { Caller } from '../token.ts';
import type { Route } from './route.ts';

export const tokenRoutes = {
  getCaller: {
    method: 'GET',
    path: '/v1/me',
    summary: "Show the token's name, role and accounts",
    scope: 'read',
    function: 'manage-accounts',
    output: Caller,
  },
} as const satisfies Record<string, Route>;
