import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { NoteInput } from '../contract/note.ts';
import { decodeText } from './decode-text.ts';

export class NotesFolderError extends Error {
  override name = 'NotesFolderError';
}

const noteFile = /\.(?:md|markdown|txt)$/i;
const reasons: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder',
  EACCES: 'may not be read',
};

async function readBelow(root: string, prefix: string): Promise<NoteInput[]> {
  const notes: NoteInput[][] = [];
  for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = prefix + entry.name;
    // A link to a folder is not followed, since it can form a loop. A link to a file is, unless it is broken.
    if (entry.isDirectory()) notes.push(await readBelow(root, `${path}/`));
    else if (noteFile.test(path)) {
      const file = entry.isSymbolicLink() ? await stat(join(root, path)).catch(() => undefined) : entry;
      if (file?.isFile()) notes.push([{ path, text: decodeText(await readFile(join(root, path))) }]);
    }
  }
  return notes.flat();
}

/** The Markdown and text files below a folder that hold any text, by their relative path with `/`, in order. */
export async function readNotesFolder(folder: string): Promise<NoteInput[]> {
  const files = await readBelow(folder, '').catch((cause: NodeJS.ErrnoException) => {
    const reason = reasons[cause.code ?? ''] ?? `could not be read (${cause.message})`;
    throw new NotesFolderError(`Cannot read the notes: ${cause.path ?? folder} ${reason}.`, { cause });
  });
  const notes = files.filter((note) => note.text.trim());
  if (notes.length === 0) {
    throw new NotesFolderError(
      `There are no notes in ${folder}: it has no .md, .markdown or .txt file with text in it.`,
    );
  }
  return notes.sort((a, b) => (a.path < b.path ? -1 : 1));
}
