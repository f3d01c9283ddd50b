import { StartupError } from '../startup-error.ts';

export interface WriterModel {
  name: string;
  repo: string;
  revision: string;
  /** Of model.safetensors. */
  sha256: string;
  downloadMb: number;
  convertedMb: number;
}

export const DEFAULT_MODEL = 'smollm2-1.7b';

// All Apache-2.0, and all one family: the converter and the chat format assume SmolLM2's tokenizer.
export const MODELS: readonly WriterModel[] = [
  {
    name: 'smollm2-135m',
    repo: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    downloadMb: 269,
    convertedMb: 145,
  },
  {
    name: 'smollm2-360m',
    repo: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    sha256: 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e',
    downloadMb: 724,
    convertedMb: 386,
  },
  {
    name: 'smollm2-1.7b',
    repo: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    revision: '31b70e2e869a7173562077fd711b654946d38674',
    sha256: 'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8',
    downloadMb: 3423,
    convertedMb: 1820,
  },
];

export function findModel(name: string): WriterModel {
  const model = MODELS.find((candidate) => candidate.name === name.toLowerCase());
  if (model) return model;
  throw new StartupError(`There is no writer called "${name}". Choose from ${MODELS.map((m) => m.name).join(', ')}.`);
}
