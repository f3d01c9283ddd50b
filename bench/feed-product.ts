import { setTimeout as sleep } from 'node:timers/promises';
import { startRuntime } from '../local/runtime.ts';
import { createClient } from '../shared/contract/client.ts';
import type { Env } from '../shared/platform/host.ts';
import { chunks } from '../shared/platform/lists.ts';

const log = { info() {}, warn: console.error, error: console.error };

// Keeps the queue short, since asking for the status reads every waiting job.
const POSTS_AT_ONCE = 1_000;

/** The whole product in memory, for the feed benchmarks. */
export async function startProduct(env: Env = {}) {
  const runtime = await startRuntime({ env, writer: false, log });
  const api = createClient(runtime);

  /** Makes an account whose collection holds these posts, each by its own author and all of one age. */
  async function load(account: string, rows: { id: string; text: string }[]): Promise<void> {
    await api.putAccount({ account, body: { network: 'sandbox', handle: account } });
    const timestamp = new Date().toISOString();
    const all = rows.map(({ id, text }) => ({ id, text, authorId: `by-${id}`, timestamp }));
    for (const some of chunks(all, POSTS_AT_ONCE)) {
      for (const posts of chunks(some, 100)) await api.addPosts({ collection: account, body: { posts } });
      while ((await api.getStatus({ account })).pending > 0) await sleep(200);
    }
  }

  return { api, load, close: runtime.close };
}
