import { type Account, createClient, type Draft, type Input, type Output } from 'quillgate';

const api = createClient({ url: '', token: '' });
const body: Input<'createDraft'>['body'] = { kind: 'post' };
export const draft: Draft = await api.createDraft({ account: 'mara', body });
export const accounts: Account[] = (await api.listAccounts({})).items satisfies Output<'listAccounts'>['items'];
// @ts-expect-error: there is no such kind
await api.createDraft({ account: 'mara', body: { kind: 'poem' } });
// @ts-expect-error: a version is a number
export const version: string = draft.version;
