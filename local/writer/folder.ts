import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder } from '../models/download.ts';
import { MODELS, type WriterModel } from './catalogue.ts';

export function writerFolder(): string {
  return join(cacheFolder(), 'writer');
}

/** A file that exists here is complete. */
export function convertedPath({ name, revision }: WriterModel): string {
  return join(writerFolder(), `${name}-${revision.slice(0, 8)}-q8_0.gguf`);
}

export function selectedModel(): WriterModel | undefined {
  const path = join(writerFolder(), 'selected');
  const name = existsSync(path) && readFileSync(path, 'utf8').trim();
  return MODELS.find((model) => model.name === name);
}

export function selectModel({ name }: WriterModel): Promise<void> {
  return writeFile(join(writerFolder(), 'selected'), `${name}\n`);
}
