// Usage: npx node bench/vector-index.ts FOLDER, where FOLDER holds JSON Lines files whose rows have a `text`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { startMiniLm } from '../local/models/minilm.ts';
import { type Database, openDatabase } from '../local/vectors/database.ts';
import { findNamespace } from '../local/vectors/records.ts';
import { search } from '../local/vectors/search.ts';
import { startVectorIndex } from '../local/vectors/server.ts';
import { unit, type Vector } from '../shared/platform/embedder.ts';

const SIZE = 100_000;
const QUERIES = 200;
const BATCH = 200;
const apiKey = 'bench';

type Post = { text: string; vector: Vector };

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const words = (text: string) => [...new Set(text.toLowerCase().match(/\p{L}{4,}/gu))];
const quantile = (values: number[], q: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * q)] ?? NaN;
const spread = (ms: number[]) => `median ${quantile(ms, 0.5).toFixed(1)} ms, p95 ${quantile(ms, 0.95).toFixed(1)} ms`;
const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

async function timed<T>(times: number[], work: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

async function embedFolder(folder: string): Promise<Post[]> {
  const rows = readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n'))
    .map((line): unknown => line.trim() && JSON.parse(line).text);
  const texts = [...new Set(rows.filter((text): text is string => typeof text === 'string' && text !== ''))];
  if (texts.length < 2 * QUERIES)
    throw new Error(`${folder} has ${texts.length} texts, and ${2 * QUERIES} are needed.`);
  const model = await startMiniLm({ interactive: true });
  const vectors = await model.embed(texts);
  await model.close();
  return texts
    .map((text, i) => ({ text, vector: vectors[i] ?? [], order: random() }))
    .sort((a, b) => a.order - b.order);
}

/** Stands in for a post that the folder lacks: the first's text, and a random mix of two real vectors. */
function blend(posts: Post[]): Post {
  const pick = () => posts[Math.floor(random() * posts.length)] as Post;
  const [first, second, share] = [pick(), pick(), 0.5 + 0.2 * random()];
  const mixed = first.vector.map((value, d) => share * value + (1 - share) * (second.vector[d] ?? 0));
  return { text: first.text, vector: unit(mixed) };
}

async function measure(folder: string, scratch: string, url: string): Promise<void> {
  const { Pinecone } = await import('@pinecone-database/pinecone');
  const index = new Pinecone({ apiKey }).index({ host: url, namespace: 'posts' });
  const real = await embedFolder(folder);
  const queries = real.splice(0, QUERIES);

  // The baseline is sqlite-vec's own float table, opened with the index's settings.
  const exact = openDatabase(join(scratch, 'exact'));
  exact.run('CREATE VIRTUAL TABLE exact USING vec0(vector FLOAT[384] distance_metric=cosine)');
  const direct = openDatabase(join(scratch, 'index'));

  const writes: number[] = [];
  let count = 0;
  for (const size of new Set([Math.min(real.length, SIZE), SIZE])) {
    while (count < size) {
      const records = Array.from({ length: Math.min(BATCH, size - count) }, () => {
        const { text, vector } = real[count] ?? blend(real);
        return { id: String(++count), values: vector, metadata: { text, words: words(text) } };
      });
      await timed(writes, () => index.upsert({ records }));
      exact.transaction(() => {
        for (const { id, values } of records) {
          exact.run('INSERT INTO exact (rowid, vector) VALUES (?, ?)', BigInt(id), Float32Array.from(values));
        }
      });
    }
    console.log(`\n${size} vectors, ${Math.min(real.length, size)} of them from real texts`);
    for (const topK of [5, 100]) {
      await compare({ exact, direct, queries, topK, viaSdk: (vector) => index.query({ vector, topK }) });
    }
  }

  const filtered: number[] = [];
  const returned: number[] = [];
  for (const { text, vector } of queries.filter(({ text }) => words(text).length > 0)) {
    const filter = { words: { $in: words(text).slice(0, 5) } };
    const { matches } = await timed(filtered, () => index.query({ vector, topK: 1000, filter, includeMetadata: true }));
    returned.push(matches.length);
  }
  console.log(`  any of 5 words, top 1000, metadata, SDK: ${spread(filtered)}; median ${quantile(returned, 0.5)} hits`);
  console.log(`  upserts: ${Math.round(SIZE / (writes.reduce((sum, ms) => sum + ms) / 1000))} records a second`);
  exact.close();
  direct.close();
}

/** The three take turns on each query, so that other load on the machine slows them alike. */
async function compare(setup: {
  exact: Database;
  direct: Database;
  queries: Post[];
  topK: number;
  viaSdk: (vector: Vector) => Promise<{ matches: { id: string }[] }>;
}): Promise<void> {
  const { exact, direct, queries, topK, viaSdk } = setup;
  const namespace = findNamespace(direct, 'posts');
  if (!namespace) throw new Error('The upserts left no namespace.');
  const [scans, searches, calls]: [number[], number[], number[]] = [[], [], []];
  let found = 0;
  for (const query of queries) {
    const vector = Float32Array.from(query.vector);
    const truth = await timed(scans, () =>
      exact.all<{ rowid: number }>('SELECT rowid FROM exact WHERE vector MATCH ? AND k = ?', vector, BigInt(topK)),
    );
    await timed(searches, () => search(direct, namespace, { vector, topK }));
    const { matches } = await timed(calls, () => viaSdk(query.vector));
    found += matches.filter(({ id }) => truth.some(({ rowid }) => String(rowid) === id)).length;
  }
  const speed = (ms: number[]) => `${spread(ms)}; ${(quantile(scans, 0.5) / quantile(ms, 0.5)).toFixed(1)}x the scan`;
  console.log(`  top ${topK}: recall ${(found / queries.length / topK).toFixed(3)}`);
  console.log(`    exact scan: ${spread(scans)}\n    index: ${speed(searches)}\n    index, SDK: ${speed(calls)}`);
}

async function main(folder: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'quillgate-bench-'));
  // The index gets a process to itself, so that its memory can be told from the benchmark's.
  const server = fork(import.meta.filename, ['--serve', join(scratch, 'index')]);
  const exited = once(server, 'exit');
  try {
    const [url] = await once(server, 'message');
    console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
    await measure(folder, scratch, url);
    server.send('stop');
    const [peak] = await once(server, 'message');
    const disk = statSync(join(scratch, 'index', 'vectors.sqlite')).size;
    console.log(`  peak resident memory ${megabytes(peak)}, file ${megabytes(disk)}`);
  } finally {
    server.kill();
    await exited;
    rmSync(scratch, { recursive: true });
  }
}

async function serve(folder: string): Promise<void> {
  const index = await startVectorIndex({ folder, apiKey });
  process.once('disconnect', index.close).send?.(index.url);
  await once(process, 'message');
  await index.close();
  process.send?.(process.resourceUsage().maxRSS * 1024);
}

const [first, second] = process.argv.slice(2);
if (first === '--serve' && second) await serve(second);
else if (first) await main(first);
else {
  console.error('Usage: npx node bench/vector-index.ts FOLDER');
  process.exitCode = 2;
}
