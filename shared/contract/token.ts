import * as z from 'zod';
import { Name } from './fields.ts';

/** Each may do all that those before it may. */
export const Role = z.enum(['reader', 'writer', 'approver', 'owner']);
export type Role = z.output<typeof Role>;

const leastRole = { public: 'reader', read: 'reader', write: 'writer', approve: 'approver', own: 'owner' } as const;
export type Scope = keyof typeof leastRole;

export const mayDo = (role: Role, scope: Scope) => Role.options.indexOf(role) >= Role.options.indexOf(leastRole[scope]);

/** Whom a token stands for. Without `accounts` it reaches all of them. */
export const Caller = z.object({ name: z.string(), role: Role, accounts: z.array(Name).optional() });
export type Caller = z.output<typeof Caller>;
