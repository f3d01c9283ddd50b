// `import … from 'quillgate'`. Whatever is exported here is promised to every later version.
import type { Client } from '../shared/contract/client.ts';

export type { Account } from '../shared/contract/account.ts';
// biome-ignore lint/performance/noBarrelFile: a package's entry point
export { ApiError, type Client, createClient } from '../shared/contract/client.ts';
export type { Draft } from '../shared/contract/draft.ts';

/** What a route takes: `Input<'createDraft'>['body']`. */
export type Input<Route extends keyof Client> = Parameters<Client[Route]>[0];
/** What a route answers: `Output<'listSeeds'>['items']`. */
export type Output<Route extends keyof Client> = Awaited<ReturnType<Client[Route]>>;
