import { planJob } from '../jobs/enqueue.ts';
import type { Storage } from '../platform/storage.ts';

export type Alert = { type: 'account_paused' | 'budget_nearly_spent' | 'budget_spent'; text: string };

/** The change that raises an alert, to be committed with what it is about. The next sweep has it delivered. */
export const planAlert = (deps: Storage, accountId: string, { type, text }: Alert) =>
  planJob(deps, { kind: 'alert', subject: accountId, ids: [type, text], at: deps.now() }).change;
