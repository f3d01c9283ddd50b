import { startModels } from '../../local/models/server.ts';
import { startVectorIndex } from '../../local/vectors/server.ts';
import { startChatModel } from '../fakes/chat-model.ts';
import { startMastodon } from '../fakes/mastodon.ts';
import { startPineconeControl } from '../fakes/pinecone-control.ts';

/** All that is not AWS: MiniLM, a scripted chat model, the laptop's index behind Pinecone's API, and a Mastodon. */
export async function startProviders() {
  const [models, chat, pinecone, index, mastodon] = await Promise.all([
    startModels({ embeddings: true, writer: false, apiKey: 'embedding-key', interactive: false }),
    startChatModel(),
    startPineconeControl(),
    startVectorIndex({ apiKey: 'pinecone-key' }),
    startMastodon(),
  ]);
  pinecone.hostOf = () => index.url;
  const { EMBEDDING_API_KEY, ...embedding } = models.env;
  return {
    chat,
    pinecone,
    mastodon,
    /** For `cdk deploy`. */
    variables: { ...embedding, ...chat.env, ...mastodon.env },
    /** For `quillgate setup`. */
    keys: { ...pinecone.env, EMBEDDING_API_KEY, CHAT_API_KEY: 'chat-key', PINECONE_API_KEY: 'pinecone-key' },
    close: () => Promise.all([models, chat, pinecone, index, mastodon].map((part) => part.close())),
  };
}
