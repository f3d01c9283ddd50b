import { limits } from '../contract/limits.ts';
import type { NoteInput } from '../contract/note.ts';
import { readNote } from './passages.ts';

// Room for the title, and for what surrounds the notes in a request.
const margin = 1_000;

/**
 * A note too long for the API, as several. It is cut after parsing, so that no part can lose the front matter that
 * makes the note private or the opening of a comment that hides it.
 */
function inParts(note: NoteInput): NoteInput[] {
  if (note.text.length <= limits.noteText) return [note];
  const content = readNote(note);
  if (content.private) return [{ path: note.path, text: '---\nprivate: true\n---\n' }];

  const parts = [{ text: '', passages: 0 }];
  let lastHeading: string | undefined;
  for (const { heading, text } of content.passages) {
    let part = parts.at(-1);
    if (!part || part.text.length > limits.noteText - 3 * margin || part.passages >= limits.notePassages / 2) {
      part = { text: '', passages: 0 };
      parts.push(part);
    }
    if (heading && (heading !== lastHeading || part.passages === 0)) part.text += `## ${heading}\n\n`;
    part.text += `${text}\n\n`;
    part.passages++;
    lastHeading = heading;
  }
  return parts.map(({ text }, index) => ({
    path: index === 0 ? note.path : `${note.path}#${index + 1}`,
    text: `---\ntitle: ${JSON.stringify(content.title)}\n---\n${text}`,
  }));
}

/** The notes as request-sized batches. A book-length note becomes `book.md`, `book.md#2` and so on. */
export function noteBatches(notes: NoteInput[]): NoteInput[][] {
  const batches: NoteInput[][] = [];
  let bytes = 0;
  for (const note of notes.flatMap(inParts)) {
    // Measured as the Lambda event holds it, escaped a second time.
    const size = new TextEncoder().encode(JSON.stringify(JSON.stringify(note))).length;
    const batch = batches.at(-1);
    if (batch && batch.length < limits.batch && bytes + size <= limits.bodyBytes - margin) {
      batch.push(note);
      bytes += size;
    } else {
      batches.push([note]);
      bytes = size;
    }
  }
  return batches;
}
