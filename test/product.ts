import { afterAll, beforeAll, vi } from 'vitest';
import { startRuntime } from '../local/runtime.ts';
import { createClient } from '../shared/contract/client.ts';
import { startChatModel } from './fakes/chat-model.ts';

const IN_FLIGHT = ['generating', 'approved', 'sending'];

export const until = (probe) => vi.waitUntil(probe, { timeout: 45_000, interval: 25 });

/**
 * The whole product for one test file, on a clock that tests can move. With `chat`, it writes through a scripted
 * model. `env` may be a function, to start other fakes first.
 */
export function useProduct({ env = {}, chat = false } = {}) {
  let offset = 0;
  let accounts = 0;
  const logs = [];
  const line = (level) => (message, fields) => logs.push({ level, message, ...fields });

  const product = {
    logs,
    now: () => Date.now() + offset,
    ago: (ms) => new Date(product.now() - ms).toISOString(),
    advance: (ms) => {
      offset += ms;
    },
    sweep: () => product.runtime.invoke('sweep', {}),

    /** A request as it is, for what the typed client would not send. */
    async send(method, path, body, headers = {}) {
      const response = await fetch(`${product.runtime.url}/v1${path}`, {
        method,
        headers: { authorization: `Bearer ${product.runtime.token}`, 'content-type': 'application/json', ...headers },
        body: typeof body === 'object' && !(body instanceof Uint8Array) ? JSON.stringify(body) : body,
      });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },

    /** A new sandbox account, whose id is also its handle and its collection. Each route is a method on it. */
    async account(fields = {}) {
      const id = `user${++accounts}`;
      const { collection, handle } = await product.api.putAccount({
        account: id,
        body: { network: 'sandbox', handle: id, ...fields },
      });
      const routes = Object.entries(product.api).map(([name, call]) => [
        name,
        (input) => call({ account: id, collection, ...input }),
      ]);
      const account = {
        ...Object.fromEntries(routes),
        id,
        idle: () => until(async () => (await account.getStatus()).pending === 0),
        /** Puts other people's posts on the sandbox, each by its own author unless it names one. */
        see: (...posts) =>
          account.addPosts({
            body: {
              posts: posts.map((post) => ({ authorId: `by-${post.id}`, timestamp: product.ago(60_000), ...post })),
            },
          }),
        reply: (targetId, text, more) => account.createDraft({ body: { kind: 'reply', targetId, text, ...more } }),
        post: (text, more) => account.createDraft({ body: { kind: 'post', text, ...more } }),
        approve: ({ id, version }, more) => account.approveDraft({ id, body: { version, ...more } }),
        settled: ({ id }) =>
          until(async () => {
            const draft = await account.getDraft({ id });
            return !IN_FLIGHT.includes(draft.status) && draft;
          }),
        send: async (draft, more) => account.settled(await account.approve(draft, more)),
        published: async () => (await account.listPosts({ query: { authorId: handle, limit: 100 } })).items,
      };
      return account;
    },
  };

  beforeAll(async () => {
    product.model = chat ? await startChatModel() : undefined;
    product.runtime = await startRuntime({
      env: { ...product.model?.env, ...(typeof env === 'function' ? await env() : env) },
      writer: false,
      now: product.now,
      log: { info: line('info'), warn: line('warn'), error: line('error') },
    });
    product.api = createClient(product.runtime);
  });
  afterAll(async () => {
    await product.runtime?.close();
    await product.model?.close();
  });
  return product;
}
