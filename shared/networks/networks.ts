import type { Network, NetworkAccount } from './network.ts';
import { sandbox } from './sandbox.ts';

const networks: Record<NetworkAccount['network'], Network> = { sandbox };

export const networkOf = (account: NetworkAccount) => networks[account.network];
