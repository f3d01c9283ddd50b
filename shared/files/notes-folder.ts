import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { NoteInput } from '../contract/note.ts';
import { type Exclusions, IGNORE_FILE, isExcluded, readExclusions, rulesOf } from './exclusions.ts';
import { folderLimits, problemOf, readNoteFile } from './note-file.ts';

export class NotesFolderError extends Error {
  override name = 'NotesFolderError';
}

/** Paths start below the folder, have `/` and composed accents on every system, and end in `/` for a folder. */
export type Listing = {
  /** `file` is where it lies on the disk. */
  files: { path: string; file: string }[];
  excluded: string[];
  unreadable: { path: string; problem: string }[];
  /** The given patterns that matched nothing. */
  idlePatterns: string[];
};

export const isNoteName = (name: string) => /\.(?:md|markdown|txt)$/i.test(name);
export const isHiddenName = (name: string) => name.startsWith('.') || name === 'node_modules';

export const noNotesIn = (folder: string) =>
  new NotesFolderError(`There are no notes in ${folder}: it has no .md, .markdown or .txt file with text in it.`);

/** Finds the Markdown and text files below a folder, in order, without reading them. `exclude` has Git's syntax. */
export async function listNotesFolder(top: string, exclude: string[] = []): Promise<Listing> {
  const listing: Omit<Listing, 'idlePatterns'> = { files: [], excluded: [], unreadable: [] };
  const given = rulesOf(exclude);

  async function visit(folder: string, base: string, inherited: Exclusions[]): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    // Where the rules cannot be read, neither is the folder: any note in it might be excluded.
    const hasRules = entries.some(({ name }) => name === IGNORE_FILE);
    const exclusions = hasRules ? [...inherited, await readExclusions(folder, base)] : inherited;
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      // iCloud leaves this in the place of a file that it has taken off the disk.
      const evicted = /^\.(.+)\.icloud$/.exec(entry.name)?.[1];
      const name = (evicted ?? entry.name).normalize();
      // A link to a folder is not followed, since it can form a loop.
      const isFolder = entry.isDirectory();
      if (isHiddenName(name) || !(isFolder || isNoteName(name))) continue;
      const [path, file] = [base + name + (isFolder ? '/' : ''), join(folder, entry.name)];

      if (given.ignores(path) || isExcluded(exclusions, path)) listing.excluded.push(path);
      else if (evicted) listing.unreadable.push({ path, problem: 'has not been downloaded from iCloud' });
      else if (isFolder)
        await visit(file, path, exclusions).catch((cause) => {
          if (cause instanceof NotesFolderError) throw cause;
          const what = cause.path === file ? '' : `has a ${IGNORE_FILE} that `;
          listing.unreadable.push({ path, problem: what + problemOf(cause) });
        });
      else if (listing.files.push({ path, file }) > folderLimits.files)
        throw new NotesFolderError(
          `${top} is beyond the limit of ${folderLimits.files.toLocaleString('en')} notes. Exclude some of it.`,
        );
    }
  }

  await visit(top, '', []).catch((cause) => {
    if (cause instanceof NotesFolderError) throw cause;
    throw new NotesFolderError(`Cannot read the notes: ${cause.path ?? join(top, IGNORE_FILE)} ${problemOf(cause)}.`, {
      cause,
    });
  });
  const isIdle = (pattern: string) =>
    !pattern.startsWith('!') && rulesOf([pattern]).filter(listing.excluded).length === listing.excluded.length;
  return { ...listing, idlePatterns: exclude.filter(isIdle) };
}

/** All of a small folder at once, passing over the files that cannot be read or hold no text. */
export async function readNotesFolder(folder: string): Promise<NoteInput[]> {
  const notes: NoteInput[] = [];
  for (const { path, file } of (await listNotesFolder(folder)).files) {
    const content = await readNoteFile(file);
    if ('text' in content && content.text.trim()) notes.push({ path, text: content.text });
  }
  if (notes.length === 0) throw noNotesIn(folder);
  return notes;
}
