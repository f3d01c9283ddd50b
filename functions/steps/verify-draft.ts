import { connectNetworks } from '../../shared/connections/networks.ts';
import { Attempt } from '../../shared/contract/messages.ts';
import { ifGone } from '../../shared/platform/errors.ts';
import { verifyDraft } from '../../shared/publishing/verify.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { taskFunction } from '../chains/task.ts';

export const handler = taskFunction(
  Attempt,
  (host) => ({ ...connectSearch(host), ...connectNetworks(host) }),
  (deps, attempt) => verifyDraft(deps, attempt).catch(ifGone({ cleared: false })),
);
