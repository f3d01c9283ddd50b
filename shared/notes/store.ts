import type { Note, Seed } from '../contract/note.ts';
import type { Passage } from '../files/passages.ts';
import { fingerprint } from '../platform/ids.ts';
import type { Item, Key } from '../platform/rows.ts';

/** `copies` counts the files with this text. With none, the note is removed and waits only for its vectors to go. */
export type StoredNote = Note & { copies: number; passages: Passage[]; seedIds: string[] };
export type PathLink = { noteId: string };

export const NOTES = 'NOTES#';

export const notesOf = (accountId: string) => NOTES + accountId;
export const noteKey = (accountId: string, id: string): Key => ({ pk: notesOf(accountId), sk: id });
export const noteItem = (accountId: string, note: StoredNote): Item<StoredNote> => ({
  key: noteKey(accountId, note.id),
  data: note,
});

export const pathKey = (accountId: string, path: string): Key => ({ pk: `PATHS#${accountId}`, sk: fingerprint(path) });

export const seedsOf = (accountId: string) => `SEEDS#${accountId}`;
export const seedKey = (accountId: string, id: string): Key => ({ pk: seedsOf(accountId), sk: id });

/** Only unused seeds are in the `group` index, in order of weight. */
export const seedItem = (accountId: string, seed: Seed): Item<Seed> => ({
  key: seedKey(accountId, seed.id),
  data: seed,
  indexes: { group: seed.usedAt ? undefined : { pk: seedsOf(accountId), sk: seed.engagementWeight.toFixed(6) } },
});

export const allowanceKey = (accountId: string, day: string): Key => ({
  pk: `ACCOUNT#${accountId}`,
  sk: `NOTES#${day}`,
});
