import { connectEmbedder } from '../platform/embeddings.ts';
import type { Host } from '../platform/host.ts';
import { connectStorage } from '../platform/storage.ts';
import { connectVectors } from '../platform/vectors.ts';
import type { Search } from './spaces.ts';

export const connectSearch = (host: Host): Search => ({
  ...connectStorage(host),
  ...connectEmbedder(host),
  ...connectVectors(host),
});
