import type { Client } from '../network.ts';

export const bluesky = {} as Client<'bluesky', unknown>;
