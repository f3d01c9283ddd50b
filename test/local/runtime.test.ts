import { expect, onTestFinished, test } from 'vitest';
import { openDataFolder } from '../../local/data-folder.ts';
import { listenOnLoopback } from '../../local/http.ts';
import { type RuntimeOptions, startRuntime } from '../../local/runtime.ts';
import { temporaryFolder } from './fixtures/harness.ts';

async function start(options: RuntimeOptions = {}) {
  const runtime = await startRuntime({ writer: false, ...options });
  onTestFinished(runtime.close);
  return runtime;
}

test('a taken port is refused in one line, and the folder is let go', async () => {
  const { port, close } = await listenOnLoopback(() => {});
  onTestFinished(close);
  const folder = temporaryFolder();
  await expect(start({ port, folder })).rejects.toThrow(`Port ${port} is already in use. Choose another with --port.`);
  openDataFolder(folder).release();
});

test('a folder that is in use is refused', async () => {
  const folder = temporaryFolder();
  onTestFinished(openDataFolder(folder).release);
  await expect(start({ folder })).rejects.toThrow(`already running on ${folder}`);
});

test.each([
  [{ QUILLGATE_TOKEN: 'short' }, 'at least 16 characters'],
  [{ MAX_REPLIES_PER_HOUR: 'many' }, 'MAX_REPLIES_PER_HOUR'],
  [{ PINECONE_HOST: 'http://127.0.0.1:1' }, 'PINECONE_API_KEY'],
])('%j stops the start', async (env, message) => {
  await expect(start({ env })).rejects.toMatchObject({
    name: 'StartupError',
    message: expect.stringContaining(message),
  });
});

test('two runtimes serve side by side, and a kept one comes back with its token', async () => {
  const folder = temporaryFolder();
  const [kept, other] = await Promise.all([start({ folder }), start({ env: { QUILLGATE_TOKEN: '' } })]);
  expect(other.token).not.toBe(kept.token);
  await kept.close();
  await expect(fetch(`${kept.url}/v1/health`)).rejects.toThrow();
  expect((await fetch(`${other.url}/v1/health`)).status).toBe(200);
  expect(kept.isNew).toBe(true);
  expect(await start({ folder })).toMatchObject({ token: kept.token, isNew: false });
});
