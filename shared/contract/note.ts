import * as z from 'zod';
import { anyText, text } from './fields.ts';
import { limits } from './limits.ts';
import { postFormats } from './winner.ts';

export const NotePath = text(limits.notePath);
export const NoteInput = z.object({ path: NotePath, text: anyText(limits.noteText) });
export type NoteInput = z.output<typeof NoteInput>;

export const NotesReceipt = z.object({
  accepted: z.int(),
  unchanged: z.int(),
  skipped: z.array(z.object({ path: z.string(), reason: z.enum(['private', 'empty']) })),
});
export type NotesReceipt = z.output<typeof NotesReceipt>;

export const NoteStatus = z.enum(['pending', 'processed', 'failed']);

/** A note is its text: files with the same text are one note, and a renamed file is the note it was. */
export const Note = z.object({
  id: z.string(),
  paths: z.array(z.string()),
  title: z.string(),
  status: NoteStatus,
  reason: z.string().optional(),
  createdAt: z.string(),
});
export type Note = z.output<typeof Note>;

export const Seed = z.object({
  id: z.string(),
  text: z.string(),
  format: z.enum(postFormats),
  engagementWeight: z.number(),
  origin: z.enum(['model', 'extractive']),
  noteId: z.string(),
  noteTitle: z.string(),
  /** When a post written from it went out. */
  usedAt: z.string().optional(),
});
export type Seed = z.output<typeof Seed>;
