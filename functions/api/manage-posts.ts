import { getCollection, putCollection } from '../../shared/collections/collections.ts';
import { addPosts, deletePost, listPosts } from '../../shared/collections/posts.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { addHistory } from '../../shared/winners/history.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction('manage-posts', (host) => ({ ...connectStorage(host), ...connectQueues(host) }), {
  addHistory: (deps, { account, body }) => addHistory(deps, account.id, body.posts),
  putCollection: (deps, { params, body }) => putCollection(deps, params.collection, body),
  getCollection: (deps, { params }) => getCollection(deps, params.collection),
  addPosts: (deps, { params, body }) => addPosts(deps, params.collection, body.posts),
  listPosts: (deps, { params, query }) => listPosts(deps, params.collection, query),
  removePosts: async (deps, { params, body }) => {
    const results = await Promise.all([...new Set(body.ids)].map((id) => deletePost(deps, params.collection, id)));
    return { deleted: results.filter(({ deleted }) => deleted).length };
  },
  deletePost: (deps, { params }) => deletePost(deps, params.collection, params.id),
});
