/** A file or a folder that was dropped or chosen. Nothing of it is read until it is asked for. */
export type Picked = PickedFile | PickedFolder;
export type PickedFile = { name: string; open(): Promise<File> };
export type PickedFolder = { name: string; list(): Promise<Picked[]> };

export const isFolder = (picked: Picked): picked is PickedFolder => 'list' in picked;

const ofFile = (file: File): PickedFile => ({ name: file.name, open: async () => file });

/** A chosen folder arrives as a flat list of files, each with its path. */
export function fromInput(files: File[], depth = 0): Picked[] {
  const folderOf = (file: File) => file.webkitRelativePath.split('/').slice(0, -1)[depth] ?? '';
  return [...Map.groupBy(files, folderOf)].flatMap(([name, inside]): Picked[] =>
    name ? [{ name, list: async () => fromInput(inside, depth + 1) }] : inside.map(ofFile),
  );
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<Picked[]> {
  const reader = folder.createReader();
  const all: Picked[] = [];
  // Chromium gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return all;
    for (const entry of some) all.push(ofEntry(entry));
  }
}

function ofEntry(entry: FileSystemEntry): Picked {
  const { name } = entry;
  if (entry.isDirectory) return { name, list: () => entriesOf(entry as FileSystemDirectoryEntry) };
  return { name, open: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
}

/** To be called during the drop, after which the browser takes the items away. */
export const fromDrop = ({ items }: DataTransfer): Picked[] =>
  [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return ofEntry(entry);
    const file = item.getAsFile();
    return file ? ofFile(file) : [];
  });
