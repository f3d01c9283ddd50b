import { connectImages } from '../../shared/images/images.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { deleteAccount } from '../../shared/portability/erase.ts';
import { exportAccount } from '../../shared/portability/export.ts';
import { restoreAccount } from '../../shared/portability/restore.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(
  'manage-data',
  (host) => ({ ...connectStorage(host), ...connectQueues(host), ...connectImages(host) }),
  {
    exportAccount: (deps, { account, query }) => exportAccount(deps, account, query.cursor),
    restoreAccount: (deps, { account, body }) => restoreAccount(deps, account, body.records),
    deleteAccount: (deps, { account }) => deleteAccount(deps, account.id),
  },
);
