import type { Host } from './host.ts';
import { secretReader } from './secrets.ts';

/** Which models the deployment is set up for. Knowing that needs no model's SDK. */
export function connectModelSetup(host: Host) {
  const secrets = secretReader(host, ['OPENAI_API_KEY']);
  return {
    embeddingModel: host.env.EMBEDDING_MODEL || 'text-embedding-3-small',
    /** Without a chat model, hooks and drafts are extracted from the notes. */
    hasChatModel: async () => Boolean(host.env.CHAT_BASE_URL || (await secrets()).OPENAI_API_KEY),
  };
}
export type ModelSetup = ReturnType<typeof connectModelSetup>;
