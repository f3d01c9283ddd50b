import type * as z from 'zod';
import type { ActiveAccount } from '../accounts/accounts.ts';
import { postItem } from '../collections/store.ts';
import type { ExportRecord, RecordType, Restored } from '../contract/export.ts';
import { type Records, recordSchemas } from '../contract/export-records.ts';
import { limits } from '../contract/limits.ts';
import { draftItem, draftKey } from '../drafts/store.ts';
import { seenItem } from '../feed/store.ts';
import { textLedgers } from '../gates/reservations.ts';
import { holdKey, ledgerItem } from '../gates/store.ts';
import { enqueue } from '../jobs/enqueue.ts';
import type { JobKind } from '../jobs/job.ts';
import { noteItem, pathKey, seedItem } from '../notes/store.ts';
import { Problem } from '../platform/errors.ts';
import { chunks } from '../platform/lists.ts';
import type { Queues } from '../platform/queues.ts';
import type { Item, Key } from '../platform/rows.ts';
import type { Storage } from '../platform/storage.ts';
import { valid } from '../platform/validate.ts';
import { pastPostItem } from '../winners/store.ts';
import { restoredDraft } from './restored-draft.ts';

/** The row that a record becomes, the job that indexes it, rows that go with it, and a row that makes it needless. */
type Restoring = { item: Item; job?: JobKind; also?: Item[]; unless?: Key };

const restorers: { [Type in RecordType]: (accountId: string, data: Records[Type], now: number) => Restoring } = {
  seed: (accountId, seed) => ({ item: seedItem(accountId, seed) }),
  note: (accountId, note) => ({
    item: noteItem(accountId, note),
    job: note.status === 'pending' || note.copies === 0 ? 'note' : 'passages',
  }),
  noteFile: (accountId, data) => ({ item: { key: pathKey(accountId, data.path), data } }),
  pastPost: (accountId, post) => ({ item: pastPostItem(accountId, post), job: 'history' }),
  draft: (accountId, draft) => ({
    item: draftItem(restoredDraft(accountId, draft)),
    also: draft.post && textLedgers(draft, Date.parse(draft.createdAt)),
    unless: draftKey({ accountId, draftId: draft.id }),
  }),
  hold: (accountId, { name, ...ledger }, now) => ({ item: ledgerItem(holdKey(accountId, name), ledger, now) }),
  post: (accountId, post) => ({ item: postItem(accountId, post), job: 'posts' }),
  seen: (accountId, { collection, id }, now) => ({ item: seenItem({ id: accountId, collection }, id, now) }),
};

const schemas: { [Type in RecordType]: z.ZodType<Records[Type]> } = recordSchemas;

function plan<Type extends RecordType>(
  accountId: string,
  type: Type,
  data: unknown,
  field: string,
  now: number,
): Restoring {
  if (Buffer.byteLength(JSON.stringify(data)) > limits.itemBytes)
    throw new Problem(413, 'too_large', `${field}: it is over ${limits.itemBytes} bytes`);
  return restorers[type](accountId, valid(schemas[type], data, field, [field]), now);
}

// A note takes a job of its own, or a few to a job: each can be hundreds of passages.
const PER_JOB: Partial<Record<JobKind, number>> = { note: 1, passages: 5 };

/** Adds what the account lacks and overwrites nothing, so a restore that was cut short can be run again. */
export async function restoreAccount(
  deps: Storage & Queues,
  account: ActiveAccount,
  records: ExportRecord[],
): Promise<Restored> {
  const { table } = deps;
  // All are read before any is stored, so that a bad batch stores nothing.
  const planned = records.map(({ type, data }, i) => plan(account.id, type, data, `records[${i}].data`, deps.now()));

  let restored = 0;
  async function write({ item, also = [], unless }: Restoring): Promise<void> {
    if (unless && (await table.get(unless))) return;
    for (const put of also) await table.commit({ put, over: undefined });
    if (await table.commit({ put: item, over: undefined })) restored++;
  }
  for (const [kind, group] of Map.groupBy(planned, ({ job }) => job)) {
    const batches = chunks(group, (kind && PER_JOB[kind]) || limits.batch).map((some) => {
      const writeAll = () => Promise.all(some.map(write));
      return kind
        ? enqueue(deps, { kind, subject: account.id, ids: some.map(({ item }) => item.key.sk) }, writeAll)
        : writeAll();
    });
    await Promise.all(batches);
  }
  return { restored, kept: records.length - restored };
}
