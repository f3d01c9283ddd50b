import { readFile, stat } from 'node:fs/promises';
import { decodeText } from './decode-text.ts';

export const folderLimits = {
  /** A note is parsed whole. "War and Peace" has 3.3 MB. */
  fileBytes: 5_000_000,
  /** The path and hash of each are held in memory. */
  files: 50_000,
} as const;

const reasons: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not a folder',
  EISDIR: 'is a folder',
  EACCES: 'may not be read',
  EPERM: 'may not be read',
};

/** What is wrong with a file or folder, in words that follow its name. */
export function problemOf(cause: unknown): string {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return reasons[code] ?? `could not be read (${message})`;
}

// Control codes, less those of layout and DOS's end of file, and what other bytes become when they are taken for UTF-16.
const notText = /(?![\t-\r]|\cZ)[\p{Cc}\p{Co}\p{Cn}\ufffd]/gu;

/** Compressed data has about one such character in nine, and a text next to none. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 8_000);
  return (start.match(notText)?.length ?? 0) > Math.max(1, start.length / 25) || start.startsWith('%PDF-');
}

export type NoteFileContent = { text: string } | { binary: true } | { problem: string };

export async function readNoteFile(file: string): Promise<NoteFileContent> {
  try {
    const found = await stat(file);
    // Reading a pipe would wait for ever.
    if (!found.isFile()) return { problem: 'is not a file' };
    if (found.size > folderLimits.fileBytes)
      return { problem: `is beyond the limit of ${folderLimits.fileBytes / 1e6} MB; split it or exclude it` };
    const text = decodeText(await readFile(file));
    return isBinary(text) ? { binary: true } : { text };
  } catch (cause) {
    return { problem: problemOf(cause) };
  }
}
