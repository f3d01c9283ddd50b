import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startRuntime } from '../local/runtime.ts';
import { createClient } from '../shared/contract/client.ts';

const main = fileURLToPath(new URL('../cli/main.ts', import.meta.url));
// Linux counts the parent's memory in a child's `maxRSS`, so there the peak is read from /proc.
const reportPeak = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync } from 'node:fs';
  const peak = () => process.platform === 'linux'
    ? /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;
  process.on('exit', () => console.error('peak', peak()));
`)}`;

/** Runs the real command against a new runtime without models, so that no run waits for another's indexing. */
export async function measureCommand(folder: string, words: string[]) {
  // Indexing is cut short at the end, which would log errors. A failed command ends the benchmark by itself.
  const log = { info() {}, warn() {}, error() {} };
  const runtime = await startRuntime({ env: { EMBEDDING_MODEL: 'lexical' }, writer: false, log });
  try {
    await createClient(runtime).putAccount({ account: 'bench', body: { network: 'sandbox', handle: 'bench' } });
    const env = { QUILLGATE_URL: runtime.url, QUILLGATE_TOKEN: runtime.token, XDG_CONFIG_HOME: folder };
    const command = ['--import', reportPeak, main, ...words, '--account', 'bench', '--json'];
    const start = performance.now();
    const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { env, maxBuffer: 1e8 });
    const seconds = Number(((performance.now() - start) / 1_000).toFixed(1));
    const peakMegabytes = Math.round((Number(/peak (\d+)/.exec(stderr)?.[1]) * 1_024) / 1e6);
    return { stdout, seconds, peakMegabytes };
  } finally {
    await runtime.close();
  }
}
