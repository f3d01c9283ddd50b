import type { Post } from '../contract/feed.ts';
import type { List, Paging } from '../contract/fields.ts';
import { announce, enqueue, planJob } from '../jobs/enqueue.ts';
import { lastOfEach, present } from '../platform/lists.ts';
import type { Queues } from '../platform/queues.ts';
import type { Key } from '../platform/rows.ts';
import type { Storage } from '../platform/storage.ts';
import type { Change } from '../platform/table-writes.ts';
import { POSTS, postItem, postKey, postsBy, postsOf } from './store.ts';

export async function addPosts(
  deps: Storage & Queues,
  collection: string,
  given: Post[],
): Promise<{ accepted: number }> {
  const posts = lastOfEach(given, (post) => post.id);
  await enqueue(deps, { kind: 'posts', subject: collection, ids: posts.map((post) => post.id) }, () =>
    deps.table.putMany(posts.map((post) => postItem(collection, post))),
  );
  return { accepted: posts.length };
}

/** The changes that add one post as part of a larger transaction, and the job to announce afterwards. */
export function planPost(deps: Storage, collection: string, post: Post) {
  const { job, change } = planJob(deps, { kind: 'posts', subject: collection, ids: [post.id] });
  return { job, changes: [{ put: postItem(collection, post), over: 'anything' }, change] satisfies Change[] };
}

export async function deletePost(deps: Storage & Queues, collection: string, id: string): Promise<{ deleted: number }> {
  if (!(await readPost(deps, collection, id))) return { deleted: 0 };
  const { job, change } = planJob(deps, { kind: 'posts', subject: collection, ids: [id] });
  await deps.table.commit({ remove: postKey(collection, id), over: 'anything' }, change);
  await announce(deps, job);
  return { deleted: 1 };
}

export async function readPost({ table }: Storage, collection: string, id: string): Promise<Post | undefined> {
  return (await table.get<Post>(postKey(collection, id)))?.data;
}

/** Those of the posts that exist, in the order asked for. */
export async function readPosts({ table }: Storage, collection: string, ids: readonly string[]): Promise<Post[]> {
  return present(await table.getMany<Post>(ids.map((id) => postKey(collection, id)))).map((row) => row.data);
}

export async function allPosts({ table }: Storage, collection: string): Promise<Post[]> {
  return (await table.list<Post>({ pk: postsOf(collection) })).items;
}

export function listPosts(
  { table }: Storage,
  collection: string,
  { authorId, ...paging }: Paging & { authorId?: string },
): Promise<List<Post>> {
  const from = authorId
    ? ({ index: 'group', pk: postsBy(collection, authorId) } as const)
    : ({ index: 'time', pk: postsOf(collection) } as const);
  return table.list<Post>({ ...from, newestFirst: true, ...paging });
}

/** The collection that a row of the table is a post of. */
export const collectionOfRow = ({ pk }: Key) => (pk.startsWith(POSTS) ? pk.slice(POSTS.length) : undefined);
