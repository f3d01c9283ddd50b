import type { Client } from '../network.ts';

export const mastodon = {} as Client<'mastodon', unknown>;
