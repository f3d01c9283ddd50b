import type { Client } from '../../shared/contract/client.ts';
import { limits } from '../../shared/contract/limits.ts';
import { listUpTo } from '../paging.ts';
import { withProgress } from '../progress.ts';
import type { Held } from './local-notes.ts';

export async function heldNotes(api: Client, account: string): Promise<Held> {
  const { items } = await listUpTo(Number.POSITIVE_INFINITY, (query) => api.listNoteFiles({ account, query }));
  return new Map(items.map(({ path, sha256 }) => [path, sha256]));
}

export async function removePaths(api: Client, account: string, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await withProgress('Removing', paths.length, async (advance) => {
    for (let from = 0; from < paths.length; from += limits.batch) {
      const some = paths.slice(from, from + limits.batch);
      await api.removeNotes({ account, body: { paths: some } });
      advance(some.length);
    }
  });
}
