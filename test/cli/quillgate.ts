import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

const main = fileURLToPath(new URL('../../cli/main.ts', import.meta.url));

/** The real command, typed in a folder of its own, which also holds its saved login. */
export function useCommand(product) {
  const folder = mkdtempSync(join(tmpdir(), 'quillgate-cli-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  function run(args, { env = {}, input = '' } = {}) {
    const { url, token } = product.runtime;
    const variables = { INIT_CWD: folder, XDG_CONFIG_HOME: folder, QUILLGATE_URL: url, QUILLGATE_TOKEN: token, ...env };
    const words = typeof args === 'string' ? args.split(' ') : args;
    return new Promise((resolve) => {
      const child = execFile(process.execPath, [main, ...words], { env: variables }, (error, out, err) =>
        resolve({ code: error ? error.code : 0, out, err, json: words.includes('--json') && out && JSON.parse(out) }),
      );
      child.stdin.end(input);
    });
  }

  function write(path, content) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return { folder, run, write };
}
