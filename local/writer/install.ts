import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cachedPath, download, type HubFile } from '../models/download.ts';
import { DEFAULT_MODEL, findModel, MODELS, type WriterModel } from './catalogue.ts';
import { convertToGguf } from './convert/convert.ts';
import { checkRuntime } from './engine-process.ts';
import { convertedPath, selectedModel, selectModel, writerFolder } from './folder.ts';
import { installRuntime, runtimeFolder } from './runtime.ts';

/** Fetches whatever is missing, and makes the model the one that `startWriter` serves. */
export async function installWriter(options: { model?: string | undefined; interactive: boolean }) {
  const model = findModel(options.model ?? selectedModel()?.name ?? DEFAULT_MODEL);
  await prepareWriter(model, options.interactive);
  await selectModel(model);
  return model;
}

/** Installs without selecting, for comparing models. */
export async function prepareWriter(model: WriterModel, interactive: boolean): Promise<void> {
  const target = convertedPath(model);
  if (!existsSync(target)) {
    console.error(
      `${model.name} is a ${model.downloadMb} MB download, and takes ${model.convertedMb} MB once converted.`,
    );
  }
  if (!existsSync(runtimeFolder())) console.error('Installing node-llama-cpp (about 80 MB)…');
  await installRuntime();
  // Before the download, so that nobody fetches gigabytes for a computer that cannot run them.
  await checkRuntime();
  if (existsSync(target)) return;

  const { repo, revision } = model;
  const config = await download({ repo, revision, file: 'config.json', interactive });
  const tokenizer = await download({ repo, revision, file: 'tokenizer.json', interactive });
  const weights = await download({ ...weightsOf(model), interactive });
  console.error(`Converting ${model.name}…`);
  await convertToGguf({ config, tokenizer, weights }, target);
  await removeDownloads(model);
}

export async function removeWriter(): Promise<void> {
  await rm(writerFolder(), { recursive: true, force: true });
  for (const model of MODELS) await removeDownloads(model);
}

function weightsOf({ repo, revision, sha256 }: WriterModel): HubFile {
  return { repo, revision, sha256, file: 'model.safetensors' };
}

function removeDownloads(model: WriterModel): Promise<void> {
  return rm(dirname(cachedPath(weightsOf(model))), { recursive: true, force: true });
}
