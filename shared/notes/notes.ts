import type { List, Paging } from '../contract/fields.ts';
import { limits } from '../contract/limits.ts';
import type { Note, NoteFile, NoteInput, NotesReceipt } from '../contract/note.ts';
import { type NoteContent, readNote } from '../files/passages.ts';
import { announce, planJob } from '../jobs/enqueue.ts';
import type { Job } from '../jobs/job.ts';
import { LOST, untilWon } from '../platform/contention.ts';
import { notFound, Problem } from '../platform/errors.ts';
import { fingerprint, iso, sha256 } from '../platform/ids.ts';
import { lastOfEach } from '../platform/lists.ts';
import type { Queues } from '../platform/queues.ts';
import type { Storage } from '../platform/storage.ts';
import type { Change } from '../platform/table-writes.ts';
import { planSeedRetirement } from './seeds.ts';
import { noteItem, noteKey, notesOf, type PathLink, pathKey, pathsOf, type StoredNote } from './store.ts';

type Deps = Storage & Queues;
type Plan = { changes: Change[]; jobs: Job[] };
type Content = NoteContent & { id: string; sha256: string };

// Bounds the paths in a note's row. Further copies of the text add nothing to it.
const MAX_PATHS = 10;

function withJob(deps: Storage, accountId: string, noteId: string, changes: Change[]): Plan {
  const { job, change } = planJob(deps, { kind: 'note', subject: accountId, ids: [noteId], name: noteId });
  return { changes: [...changes, change], jobs: [job] };
}

async function carryOut(deps: Deps, { changes, jobs }: Plan): Promise<boolean> {
  if (!(await deps.table.commit(...changes))) return false;
  await Promise.all(jobs.map((job) => announce(deps, job)));
  return true;
}

async function planJoining(
  deps: Storage,
  accountId: string,
  path: string,
  { id, title, passages }: Content,
): Promise<Plan> {
  const row = await deps.table.get<StoredNote>(noteKey(accountId, id));
  if (row && row.data.copies > 0) {
    const note = { ...row.data, copies: row.data.copies + 1, paths: [...row.data.paths, path].slice(-MAX_PATHS) };
    return { changes: [{ put: noteItem(accountId, note), over: row }], jobs: [] };
  }
  const note: StoredNote = {
    id,
    title,
    passages,
    copies: 1,
    paths: [path],
    status: 'pending',
    seedIds: [],
    createdAt: iso(deps.now()),
  };
  return withJob(deps, accountId, id, [{ put: noteItem(accountId, note), over: row }]);
}

async function planLeaving(deps: Storage, accountId: string, path: string, noteId: string): Promise<Plan> {
  const row = await deps.table.get<StoredNote>(noteKey(accountId, noteId));
  if (!row) return { changes: [], jobs: [] };
  const note = { ...row.data, copies: row.data.copies - 1, paths: row.data.paths.filter((other) => other !== path) };
  const change = { put: noteItem(accountId, note), over: row };
  if (note.copies > 0) return { changes: [change], jobs: [] };
  return withJob(deps, accountId, noteId, [change, ...(await planSeedRetirement(deps, accountId, note))]);
}

/** Points a path at new content, or at none. False if it already did. */
function repoint(deps: Deps, accountId: string, path: string, content: Content | undefined): Promise<boolean> {
  return untilWon(async () => {
    const key = pathKey(accountId, path);
    const link = await deps.table.get<PathLink>(key);
    if (link?.data.sha256 === content?.sha256) return false;
    const relink: Change = content
      ? { put: { key, data: { path, sha256: content.sha256, noteId: content.id } satisfies PathLink }, over: link }
      : { remove: key, over: link ?? 'anything' };
    // Only line ends, comments or the like have changed.
    if (link?.data.noteId === content?.id) return (await deps.table.commit(relink)) ? false : LOST;

    const plans = await Promise.all([
      ...(content ? [planJoining(deps, accountId, path, content)] : []),
      ...(link ? [planLeaving(deps, accountId, path, link.data.noteId)] : []),
    ]);
    const changes = [relink, ...plans.flatMap((plan) => plan.changes)];
    return (await carryOut(deps, { changes, jobs: plans.flatMap((plan) => plan.jobs) })) || LOST;
  });
}

function contentOf(note: NoteInput): Content {
  const content = readNote(note);
  const stored = JSON.stringify(content.passages);
  if (
    !content.private &&
    (content.passages.length > limits.notePassages || Buffer.byteLength(stored) > limits.itemBytes - 20_000)
  )
    throw new Problem(
      413,
      'too_large',
      `The note "${note.path}" has over ${limits.notePassages} passages, or too many bytes in them: split it`,
    );
  return { ...content, id: fingerprint(stored), sha256: sha256(note.text) };
}

/** A private or empty note is not stored, and removes what its path held before. */
export async function addNotes(deps: Deps, accountId: string, notes: NoteInput[]): Promise<NotesReceipt> {
  // All are read before any is stored, so that a bad batch stores nothing.
  const read = lastOfEach(notes, (note) => note.path).map((note) => ({ path: note.path, content: contentOf(note) }));
  const receipt: NotesReceipt = { accepted: 0, unchanged: 0, skipped: [] };
  for (const { path, content } of read) {
    const reason = content.private ? 'private' : content.passages.length === 0 ? 'empty' : undefined;
    const changed = await repoint(deps, accountId, path, reason ? undefined : content);
    if (reason) receipt.skipped.push({ path, reason });
    else receipt[changed ? 'accepted' : 'unchanged']++;
  }
  return receipt;
}

export async function removeNotes(deps: Deps, accountId: string, paths: string[]): Promise<{ deleted: number }> {
  let deleted = 0;
  for (const path of paths) deleted += Number(await repoint(deps, accountId, path, undefined));
  return { deleted };
}

export function listNotes(
  { table }: Storage,
  accountId: string,
  { status, ...paging }: Paging & { status?: Note['status'] },
): Promise<List<Note>> {
  const where = (note: StoredNote) => note.copies > 0 && (!status || note.status === status);
  return table.list<StoredNote>({ pk: notesOf(accountId), where, ...paging });
}

export function listNoteFiles({ table }: Storage, accountId: string, paging: Paging): Promise<List<NoteFile>> {
  return table.list<PathLink>({ pk: pathsOf(accountId), ...paging });
}

export function retryNote(deps: Deps, accountId: string, id: string): Promise<Note> {
  return untilWon(async () => {
    const row = await deps.table.get<StoredNote>(noteKey(accountId, id));
    if (!row?.data.copies) throw notFound('note', id);
    if (row.data.status !== 'failed')
      throw new Problem(409, 'note_not_failed', `The note is ${row.data.status}; only a failed one is tried again`);
    const note: StoredNote = { ...row.data, status: 'pending', reason: undefined };
    return (await carryOut(deps, withJob(deps, accountId, id, [{ put: noteItem(accountId, note), over: row }])))
      ? note
      : LOST;
  });
}
