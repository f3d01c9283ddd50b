import { spawnSync } from 'node:child_process';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type LoopbackServer, listenOnLoopback } from '../../../local/http.ts';
import { cachedPath, cacheFolder, download } from '../../../local/models/download.ts';
import { startModels } from '../../../local/models/server.ts';

const weights = randomBytes(200_000);
const source = {
  repo: 'acme/tiny',
  revision: 'abc123',
  file: 'onnx/model.onnx',
  sha256: createHash('sha256').update(weights).digest('hex'),
  interactive: false,
};

let hub: LoopbackServer;
let requests: string[];
let answer: (response: ServerResponse) => unknown;

const sendHalf = (response: ServerResponse, then?: () => void) =>
  response.writeHead(200, { 'content-length': weights.length }).write(weights.subarray(0, 100_000), then);
const filesInCache = () => readdir(dirname(cachedPath(source)));

beforeEach(async () => {
  requests = [];
  answer = (response) => response.writeHead(200, { 'content-length': weights.length }).end(weights);
  hub = await listenOnLoopback((request, response) => {
    // The real hub redirects to its file store.
    if (request.url === '/store') return void answer(response);
    requests.push(request.url ?? '');
    response.writeHead(302, { location: '/store' }).end();
  });
  vi.stubEnv('HF_ENDPOINT', `${hub.url}/`);
  vi.stubEnv('QUILLGATE_CACHE', await mkdtemp(join(tmpdir(), 'quillgate-cache-')));
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
});

afterEach(async () => {
  await hub.close();
  await rm(cacheFolder(), { recursive: true });
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('fetches a file once, and says so in one line', async () => {
  const path = await download(source);
  expect(await download(source)).toBe(path);
  expect(weights.equals(await readFile(path))).toBe(true);
  expect(requests).toEqual(['/acme/tiny/resolve/abc123/onnx/model.onnx']);
  expect(process.stderr.write).toHaveBeenCalledExactlyOnceWith('Downloading acme/tiny/onnx/model.onnx (200 kB)\n');
});

test('two downloads at once leave one whole file', async () => {
  const halfway: ServerResponse[] = [];
  answer = (response) => {
    sendHalf(response);
    if (halfway.push(response) === 2) for (const each of halfway) each.end(weights.subarray(100_000));
  };
  await Promise.all([download(source), download(source)]);
  expect(weights.equals(await readFile(cachedPath(source)))).toBe(true);
  expect(await filesInCache()).toEqual(['model.onnx']);
});

test.each<[string, typeof answer, RegExp]>([
  ['the bytes are wrong', (response) => response.end('<html>Sign in to this network</html>'), /SHA-256/],
  ['the file is missing', (response) => response.writeHead(404).end(), /answered 404/],
  ['the connection drops', (response) => sendHalf(response, () => response.destroy()), /Could not download acme/],
])('keeps nothing when %s', async (_, fault, message) => {
  answer = fault;
  await expect(download(source)).rejects.toThrow(message);
  expect(await filesInCache()).toEqual([]);
});

test('gives up on a hub that falls silent', async () => {
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.2');
  answer = sendHalf;
  await expect(download(source)).rejects.toThrow('nothing arrived for 0.2 s');
  expect(await filesInCache()).toEqual([]);
});

test('clears away what a killed download left', async () => {
  const { pid } = spawnSync(process.execPath, ['--version']);
  await mkdir(dirname(cachedPath(source)), { recursive: true });
  await writeFile(`${cachedPath(source)}.${pid}.${randomUUID()}.partial`, 'half');
  await download(source);
  expect(await filesInCache()).toEqual(['model.onnx']);
});

test('a first start offline falls back to the lexical embedder and says why', async () => {
  await hub.close();
  const models = await startModels({ embeddings: true, writer: false, apiKey: 'key', interactive: false });
  expect(models.env).toEqual({ EMBEDDING_MODEL: 'lexical' });
  expect(models.notices).toEqual([expect.stringMatching(/by spelling.*ECONNREFUSED/)]);
  await models.close();
});
