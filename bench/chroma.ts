// A throwaway Chroma server to compare the vector index with. Quillgate itself never uses Chroma.
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenOnLoopback } from '../local/http.ts';

const START_TIMEOUT_MS = 60_000;
const COLLECTIONS = '/tenants/default_tenant/databases/default_database/collections';

export interface Chroma {
  add(records: { id: string; values: number[] }[]): Promise<void>;
  count(): Promise<number>;
  /** Ids, nearest first. */
  query(vector: number[], topK: number): Promise<string[]>;
  close(): Promise<void>;
}

/** Serves one cosine collection with Chroma's default HNSW settings, kept in `folder`. */
export async function startChroma(executable: string, folder: string): Promise<Chroma> {
  // Chroma does not say which port it got for port 0.
  const { port, url, close: freePort } = await listenOnLoopback(() => {});
  await freePort();
  mkdirSync(folder, { recursive: true });
  const child = spawn(resolve(executable), ['run', '--path', folder, '--host', '127.0.0.1', '--port', String(port)], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, ANONYMIZED_TELEMETRY: 'False' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  let ended: string | undefined;
  child.once('error', ({ message }) => (ended = message));
  child.once('exit', (code, signal) => (ended = `it ended with ${signal ?? code}`));
  const closed = new Promise((done) => child.once('close', done));

  async function close(): Promise<void> {
    // Its data is thrown away, so there is nothing to flush.
    child.kill('SIGKILL');
    await closed;
  }

  async function call<Answer>(path: string, body?: object): Promise<Answer> {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await fetch(`${url}/api/v2${path}`, body && post);
    if (!response.ok) throw new Error(`Chroma answered ${path} with ${response.status}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  try {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await call('/heartbeat').catch(() => false))) {
      if (ended || Date.now() > deadline) throw new Error(`Chroma did not start: ${ended ?? 'it never answered'}.`);
      await sleep(200);
    }
    const configuration = { hnsw: { space: 'cosine' } };
    const posts = `${COLLECTIONS}/${(await call<{ id: string }>(COLLECTIONS, { name: 'posts', configuration })).id}`;
    return {
      async add(records) {
        await call(`${posts}/add`, { ids: records.map(({ id }) => id), embeddings: records.map((r) => r.values) });
      },
      count: () => call<number>(`${posts}/count`),
      async query(vector, topK) {
        const body = { query_embeddings: [vector], n_results: topK, include: ['distances'] };
        return (await call<{ ids: string[][] }>(`${posts}/query`, body)).ids.flat();
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
