import * as z from 'zod';
import { batch, Deleted, listOf, Paging } from '../fields.ts';
import { Note, NoteInput, NotePath, NoteStatus, NotesReceipt, Seed } from '../note.ts';
import { ACCOUNT, type Route } from './route.ts';

export const noteRoutes = {
  addNotes: {
    method: 'POST',
    path: `${ACCOUNT}/notes`,
    summary: 'Add or replace notes',
    scope: 'write',
    function: 'manage-notes',
    body: z.strictObject({ notes: batch(NoteInput) }),
    output: NotesReceipt,
    status: 202,
  },
  listNotes: {
    method: 'GET',
    path: `${ACCOUNT}/notes`,
    summary: 'List notes',
    scope: 'read',
    function: 'manage-notes',
    query: Paging.extend({ status: NoteStatus.optional() }),
    output: listOf(Note),
  },
  removeNotes: {
    method: 'POST',
    path: `${ACCOUNT}/notes/remove`,
    summary: 'Remove notes, with their passages and unused seeds',
    scope: 'write',
    function: 'manage-notes',
    body: z.strictObject({ paths: batch(NotePath) }),
    output: Deleted,
  },
  retryNote: {
    method: 'POST',
    path: `${ACCOUNT}/notes/{id}/retry`,
    summary: 'Try a failed note again',
    scope: 'write',
    function: 'manage-notes',
    output: Note,
    status: 202,
  },
  listSeeds: {
    method: 'GET',
    path: `${ACCOUNT}/seeds`,
    summary: 'List post ideas',
    scope: 'read',
    function: 'manage-notes',
    query: Paging,
    output: listOf(Seed),
  },
} as const satisfies Record<string, Route>;
