import { spend } from '../budget/spend.ts';
import type { NetworkName } from '../contract/network.ts';
import { rulesOf } from '../network-rules/rules-of.ts';
import { bluesky } from '../networks/bluesky/bluesky.ts';
import { mastodon } from '../networks/mastodon/mastodon.ts';
import type { Client, Line, NetworkAccount } from '../networks/network.ts';
import { Refusal } from '../networks/refusal.ts';
import { x } from '../networks/x/x.ts';
import { Problem } from '../platform/errors.ts';
import type { Host } from '../platform/host.ts';
import { type Outbound, Unreachable } from '../platform/outbound.ts';
import type { Storage } from '../platform/storage.ts';

const clients = { bluesky, mastodon, x };

export function clientOf({ network }: NetworkAccount): Client<NetworkName, unknown> {
  if (network === 'sandbox')
    throw new Problem(409, 'sandbox_account', 'The sandbox has no server to connect to or read from');
  // Each is only ever given the login and the secret of an account on its own network.
  return clients[network] as Client<NetworkName, unknown>;
}

export type Dialling = Storage & Outbound & Pick<Host, 'env'>;

export function lineFor(deps: Dialling, account: NetworkAccount): Line {
  const { env, now, random, log, requirePublic } = deps;
  return {
    ...{ env, now, random, log, requirePublic },
    fetch: (input, init) =>
      deps.fetch(input, init).catch((error) => {
        if (error instanceof Unreachable)
          throw new Refusal(rulesOf(account).name, 'unreachable', { said: error.message });
        throw error;
      }),
    charge: (kind, most, call) =>
      spend(deps, account, { kind, most, isFree: (error) => error instanceof Refusal }, call),
  };
}
