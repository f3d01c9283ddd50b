import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startVectorIndex } from '../../../local/vectors/server.ts';
import { apiKey, connect } from './fixtures.ts';

test('keeps what it acknowledged through kill -9, and prints no warnings', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'quillgate-vectors-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const script = `
    import { startVectorIndex } from '${new URL('../../../local/vectors/server.ts', import.meta.url)}';
    console.log((await startVectorIndex(${JSON.stringify({ folder, apiKey })})).url);`;
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const stderr = text(child.stderr);
  const [url] = await once(child.stdout, 'data');

  const before = connect(String(url).trim(), 'posts');
  await before.upsert({ records: ['kept', 'gone'].map((id) => ({ id, values: [1, 2], metadata: { own: true } })) });
  await before.deleteOne({ id: 'gone' });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await stderr).toBe('');

  const restarted = await startVectorIndex({ folder, apiKey });
  onTestFinished(restarted.close);
  const { matches } = await connect(restarted.url, 'posts').query({ vector: [1, 2], topK: 5, filter: { own: true } });
  expect(matches).toMatchObject([{ id: 'kept' }]);
});

test('fails to start, with the reason, on a file that is not an index', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'quillgate-vectors-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'vectors.sqlite'), 'something else entirely');
  await expect(startVectorIndex({ folder, apiKey })).rejects.toThrow('file is not a database');
});
