import type { Client } from '../network.ts';

export const x = {} as Client<'x', unknown>;
