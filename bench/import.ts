// Imports a generated X archive, and a tenth of it, through the real command: npx node bench/import.ts [--posts N]
import { execFile } from 'node:child_process';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { startRuntime } from '../local/runtime.ts';
import { createClient } from '../shared/contract/client.ts';
import { writeArchive } from './import-archive.ts';

const MAX_MEGABYTES = 300;
const MAX_RATIO = 12;

const main = fileURLToPath(new URL('../cli/main.ts', import.meta.url));
// Linux counts the parent's memory in a child's `maxRSS`, so there the peak is read from /proc.
const reportPeak = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync } from 'node:fs';
  const peak = () => process.platform === 'linux'
    ? /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;
  process.on('exit', () => console.error('peak', peak()));
`)}`;

/** Each size gets a new runtime, so that neither waits for the other's indexing. */
async function measure(folder: string, posts: number) {
  const archive = join(folder, `${posts}.zip`);
  await writeArchive(archive, posts);
  // Indexing is cut short at the end, which would log errors. A failed import ends the benchmark by itself.
  const log = { info() {}, warn() {}, error() {} };
  const runtime = await startRuntime({ env: { EMBEDDING_MODEL: 'lexical' }, writer: false, log });
  try {
    await createClient(runtime).putAccount({ account: 'bench', body: { network: 'sandbox', handle: 'bench' } });
    const env = { QUILLGATE_URL: runtime.url, QUILLGATE_TOKEN: runtime.token, XDG_CONFIG_HOME: folder };
    const command = ['--import', reportPeak, main, 'import', archive, '--account', 'bench', '--json'];
    const start = performance.now();
    const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { env });
    const seconds = Number(((performance.now() - start) / 1_000).toFixed(1));
    if (JSON.parse(stdout).imported !== posts) throw new Error(`Not all ${posts} posts were imported: ${stdout}`);
    const zipMegabytes = Number(((await stat(archive)).size / 1e6).toFixed(1));
    const peakMegabytes = Math.round((Number(/peak (\d+)/.exec(stderr)?.[1]) * 1_024) / 1e6);
    return { posts, zipMegabytes, seconds, peakMegabytes };
  } finally {
    await runtime.close();
  }
}

const posts = Number(parseArgs({ options: { posts: { type: 'string', default: '100000' } } }).values.posts);
if (!Number.isInteger(posts) || posts < 10) throw new Error('--posts must be a whole number, at least 10.');

const folder = await mkdtemp(join(tmpdir(), 'quillgate-bench-'));
try {
  const tenth = await measure(folder, Math.round(posts / 10));
  const whole = await measure(folder, posts);
  const ratio = whole.seconds / tenth.seconds;
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  console.table([tenth, whole]);
  console.log(`Peak memory: ${whole.peakMegabytes} MB (goal: under ${MAX_MEGABYTES})`);
  console.log(`Ratio of times: ${ratio.toFixed(1)} (goal: at most ${MAX_RATIO})`);
  process.exitCode = whole.peakMegabytes < MAX_MEGABYTES && ratio <= MAX_RATIO ? 0 : 1;
} finally {
  await rm(folder, { recursive: true });
}
// A handler that was abandoned at the stop may still hold a timer.
process.exit();
