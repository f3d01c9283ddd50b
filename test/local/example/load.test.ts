import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import feed from '../../../examples/feed.json' with { type: 'json' };
import history from '../../../examples/history.json' with { type: 'json' };
import { exampleTarget, loadExample, nextSteps } from '../../../local/example/load.ts';
import { routes } from '../../../shared/contract/routes.ts';
import { postFormats, replyArchetypes } from '../../../shared/contract/winner.ts';
import { postFormat, replyArchetype } from '../../../shared/winners/classify.ts';

async function recordingServer() {
  const bodies = new Map<string | undefined, unknown>();
  const server = createServer(async (request, response) => {
    bodies.set(request.url, await json(request));
    response.end('{"collection":"mara"}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, bodies };
}

test('sends the whole example in requests that the contract accepts', async () => {
  const { url, bodies } = await recordingServer();
  await loadExample({ url, token: 'secret' });
  expect(routes.putAccount.body.parse(bodies.get('/v1/accounts/mara')).handle).toBe('mara');
  expect(routes.addPosts.body.parse(bodies.get('/v1/collections/mara/posts')).posts).toHaveLength(feed.length);
  expect(routes.addHistory.body.parse(bodies.get('/v1/accounts/mara/history')).posts).toHaveLength(history.length);
  expect(routes.addNotes.body.parse(bodies.get('/v1/accounts/mara/notes')).notes).toHaveLength(9);
});

test('a missing notes folder stores nothing', async () => {
  const { url, bodies } = await recordingServer();
  await expect(loadExample({ url, token: 'secret', notesFolder: 'no-such-folder' })).rejects.toThrow('does not exist');
  expect(bodies.size).toBe(0);
});

test('the history has every format and archetype', () => {
  const labels = history.map(({ kind, text }) => (kind === 'reply' ? replyArchetype(text) : postFormat(text)));
  expect(new Set(labels)).toEqual(new Set([...postFormats, ...replyArchetypes]));
});

test("the next steps name a real post, and keep the user's own token off the screen", () => {
  const connection = { url: 'http://127.0.0.1:4747', token: 'secret' };
  expect(feed.map((post) => post.id)).toContain(exampleTarget);
  expect(nextSteps(connection)).toContain('Bearer secret');
  vi.stubEnv('QUILLGATE_TOKEN', 'secret');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(nextSteps(connection)).not.toContain('secret');
});
