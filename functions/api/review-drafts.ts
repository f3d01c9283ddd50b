import { reviewRoutes } from '../../shared/contract/routes/drafts.ts';
import { approveDraft, rejectDraft, unscheduleDraft } from '../../shared/drafts/approval.ts';
import { getCalendar } from '../../shared/drafts/calendar.ts';
import { listDrafts } from '../../shared/drafts/listing.ts';
import { getDraft } from '../../shared/drafts/transitions.ts';
import { connectExecutions } from '../../shared/platform/executions.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { resolveDraft } from '../../shared/publishing/resolve.ts';
import { apiFunction } from '../chains/api.ts';

const ref = (params: { account: string; id: string }) => ({ accountId: params.account, draftId: params.id });

export const handler = apiFunction(reviewRoutes, (host) => ({ ...connectStorage(host), ...connectExecutions(host) }), {
  listDrafts: (deps, { account, query }) => listDrafts(deps, account.id, query),
  getDraft: (deps, { params }) => getDraft(deps, ref(params)),
  approveDraft: (deps, { account, params, body, by }) => approveDraft(deps, account, params.id, body, by),
  unscheduleDraft: (deps, { params, by }) => unscheduleDraft(deps, ref(params), by),
  getCalendar: (deps, { account, query }) => getCalendar(deps, account, query),
  rejectDraft: (deps, { params, body, by }) => rejectDraft(deps, ref(params), body, by),
  resolveDraft: (deps, { account, params, body, by }) => resolveDraft(deps, account, params.id, body, by),
});
