import { limits } from '../../shared/contract/limits.ts';
import { imageRoutes } from '../../shared/contract/routes/images.ts';
import { listDrafts } from '../../shared/drafts/listing.ts';
import { getDraft } from '../../shared/drafts/transitions.ts';
import { deleteImage } from '../../shared/images/deleting.ts';
import { addImage, connectImages, getImage, listImages } from '../../shared/images/images.ts';
import { ifGone } from '../../shared/platform/errors.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(imageRoutes, (host) => ({ ...connectStorage(host), ...connectImages(host) }), {
  addImage: (deps, { account, body }) => addImage(deps, account.id, body.data),
  listImages: (deps, { account, query }) => listImages(deps, account.id, query),
  getImage: (deps, { account, params }) => getImage(deps, account.id, params.id),
  deleteImage: (deps, { account: { id: accountId }, params: { id } }) =>
    deleteImage(
      deps,
      { accountId, id },
      {
        find: (draftId) => getDraft(deps, { accountId, draftId }).catch(ifGone(undefined)),
        list: (status, cursor) => listDrafts(deps, accountId, { status, cursor, limit: limits.page }),
      },
    ),
});
