import { Attempt } from '../../shared/contract/messages.ts';
import { ifGone } from '../../shared/platform/errors.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectStorage, connectTable } from '../../shared/platform/storage.ts';
import { sendDraft } from '../../shared/publishing/send.ts';
import { taskFunction } from '../chains/task.ts';

export const handler = taskFunction(
  Attempt,
  (host) => ({
    ...connectStorage(host),
    ...connectQueues(host),
    unretriedTable: connectTable(host, { maxAttempts: 1 }),
  }),
  (deps, attempt) => sendDraft(deps, attempt).catch(ifGone({ result: 'skipped' })),
);
