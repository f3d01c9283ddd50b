import type { Settings } from '../contract/settings.ts';
import type { Storage } from '../platform/storage.ts';

export type Payer = { id: string; settings: Settings };

export type Expense = {
  kind: 'chat' | 'embedding' | 'network_read' | 'network_write';
  /** In US dollars. */
  most: number;
  /** Whether a call that failed like this was certainly not billed. */
  isFree: (error: unknown) => boolean;
};

export async function spend<T>(
  _deps: Storage,
  _payer: Payer,
  _expense: Expense,
  call: () => Promise<{ value: T; cost: number }>,
): Promise<T> {
  return (await call()).value;
}
