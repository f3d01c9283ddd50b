import { testWebhook } from '../../shared/alerts/delivery.ts';
import { deleteWebhook, getWebhook, putWebhook } from '../../shared/alerts/webhook.ts';
import { connectAccount, disconnectAccount, verifyConnection } from '../../shared/connections/connections.ts';
import { connectNetworks } from '../../shared/connections/networks.ts';
import { alertRoutes } from '../../shared/contract/routes/alerts.ts';
import { connectionRoutes } from '../../shared/contract/routes/connections.ts';
import { connectOutbound } from '../../shared/platform/outbound.ts';
import { connectSealing } from '../../shared/platform/sealing.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { retractDraft } from '../../shared/publishing/retract.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction(
  { ...alertRoutes, ...connectionRoutes },
  (host) => ({
    ...connectStorage(host),
    ...connectNetworks(host),
    ...connectSealing(host),
    ...connectOutbound(host),
    env: host.env,
  }),
  {
    connectAccount: (deps, { account, body }) => connectAccount(deps, account, body),
    verifyConnection: (deps, { account }) => verifyConnection(deps, account),
    disconnectAccount: (deps, { account }) => disconnectAccount(deps, account),
    putAlerts: (deps, { account, body }) => putWebhook(deps, account.id, body),
    getAlerts: (deps, { account }) => getWebhook(deps, account.id),
    deleteAlerts: (deps, { account }) => deleteWebhook(deps, account.id),
    testAlerts: (deps, { account }) => testWebhook(deps, account.id),
    retractDraft: (deps, { account, params, by }) => retractDraft(deps, account, params.id, by),
  },
);
