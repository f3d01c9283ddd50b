import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { postAt } from './import-archive.ts';

const NOTES_PER_FOLDER = 100;
const LONG_NOTE_EVERY = 100;

/** Writes a vault of distinct invented notes, most of about 1 kB and one in a hundred of about 30 kB. */
export async function writeNotes(folder: string, total: number): Promise<void> {
  for (let index = 0; index < total; index++) {
    const sections = Array.from({ length: index % LONG_NOTE_EVERY === 0 ? 100 : 1 + (index % 5) }, (_, section) => {
      const sentence = (at: number) => `We ${postAt(index * 1_000 + section * 2 + at, total * 1_000).text}.`;
      return `## Step ${section + 1}\n\n${sentence(1)} ${sentence(2)}`;
    });
    const below = join(folder, `year-${Math.floor(index / NOTES_PER_FOLDER)}`);
    await mkdir(below, { recursive: true });
    await writeFile(join(below, `${index}.md`), `---\ntitle: Note ${index}\n---\n${sections.join('\n\n')}\n`);
  }
}
