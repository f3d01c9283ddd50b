import { connectNetworks } from '../../shared/connections/networks.ts';
import { Attempt } from '../../shared/contract/messages.ts';
import { connectImages } from '../../shared/images/images.ts';
import { ifGone } from '../../shared/platform/errors.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { sendDraft } from '../../shared/publishing/send.ts';
import { taskFunction } from '../chains/task.ts';

export const handler = taskFunction(
  Attempt,
  (host) => ({
    ...connectStorage(host),
    ...connectNetworks(host),
    ...connectImages(host),
  }),
  (deps, attempt) => sendDraft(deps, attempt).catch(ifGone({ result: 'skipped' })),
);
