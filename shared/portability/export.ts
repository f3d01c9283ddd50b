import type { ActiveAccount } from '../accounts/accounts.ts';
import { postsOf } from '../collections/store.ts';
import { type ExportRecord, type RecordType, recordTypes } from '../contract/export.ts';
import { recordSchemas } from '../contract/export-records.ts';
import type { List } from '../contract/fields.ts';
import { draftsOf } from '../drafts/store.ts';
import { seenBy } from '../feed/store.ts';
import { holdsOf } from '../gates/store.ts';
import { notesOf, pathsOf, seedsOf } from '../notes/store.ts';
import { Problem } from '../platform/errors.ts';
import type { Row } from '../platform/rows.ts';
import type { Storage } from '../platform/storage.ts';
import { historyOf } from '../winners/store.ts';

// `rows` of the largest kind take under 3 MB, so a page stays inside Lambda's 6 MB.
const SOURCES: Record<RecordType, { partition: (id: string) => string; rows: number }> = {
  seed: { partition: seedsOf, rows: 100 },
  note: { partition: notesOf, rows: 8 },
  noteFile: { partition: pathsOf, rows: 100 },
  pastPost: { partition: historyOf, rows: 40 },
  draft: { partition: draftsOf, rows: 8 },
  hold: { partition: holdsOf, rows: 100 },
  // Its own collection, which bears its id.
  post: { partition: postsOf, rows: 30 },
  seen: { partition: seenBy, rows: 100 },
};
const PAGE_LENGTH = 500_000;
const MAX_READS = 100;

/** What a row's key says of it goes into the record too. */
const recordOf = (type: RecordType, { key, data }: Row<object>): ExportRecord => ({
  type,
  data: recordSchemas[type].parse({ name: key.sk, collection: key.sk.split('#')[0], ...data }),
});

/** A cursor is the type of record that comes next and, after a dot, where in it to go on. */
export async function exportAccount(
  { table }: Storage,
  account: ActiveAccount,
  start: string = recordTypes[0],
): Promise<List<ExportRecord>> {
  const items: ExportRecord[] = [];
  let cursor: string | undefined = start;
  for (let reads = 0, length = 0; cursor && reads < MAX_READS && length < PAGE_LENGTH; reads++) {
    const [name, within]: string[] = cursor.split('.');
    const type: RecordType | undefined = recordTypes.find((type) => type === name);
    if (!type) throw new Problem(400, 'invalid_request', 'cursor: it did not come from this list');

    const page: List<Row<object>> = await table.query<object>({
      pk: SOURCES[type].partition(account.id),
      limit: SOURCES[type].rows,
      cursor: within,
    });
    const records = page.items.map((row) => recordOf(type, row));
    items.push(...records);
    length += JSON.stringify(records).length;
    cursor = page.cursor ? `${type}.${page.cursor}` : recordTypes[recordTypes.indexOf(type) + 1];
  }
  return { items, cursor };
}
