import { expect, onTestFinished, test, vi } from 'vitest';
import feed from '../../../examples/feed.json' with { type: 'json' };
import history from '../../../examples/history.json' with { type: 'json' };
import { exampleTarget, nextSteps } from '../../../local/example/load.ts';
import { postFormats, replyArchetypes } from '../../../shared/contract/winner.ts';
import { postFormat, replyArchetype } from '../../../shared/winners/classify.ts';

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
