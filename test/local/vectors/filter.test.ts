import type { RecordMetadata } from '@pinecone-database/pinecone';
import { afterAll, expect, test } from 'vitest';
import { startVectorIndex } from '../../../local/vectors/server.ts';
import { apiKey, connect } from './fixtures.ts';

const server = await startVectorIndex({ apiKey });
afterAll(server.close);

const long = 'a sentence that is long enough to be filed under its hash';
const posts: Record<string, RecordMetadata | undefined> = {
  a: { words: ['queue', 'retry', 'queue'], likes: 10, own: true, text: long },
  b: { words: ['retry', 'café'], likes: 2.5, own: false, text: `${long}.` },
  c: { words: [], likes: '10', own: 'true', big: 2 ** 60 },
  d: undefined,
};
const records = Object.entries(posts).map(([id, metadata]) => ({ id, values: [1, 1], metadata }));
const index = connect(server.url, 'posts');
await index.upsert({ records });
await connect(server.url, 'others').upsert({ records });

test.each<[object, string]>([
  [{ words: 'queue' }, 'a'],
  [{ words: { $eq: 'retry' } }, 'ab'],
  [{ words: { $ne: 'queue' } }, 'bcd'],
  [{ words: { $in: ['queue', 'retry', 'absent'] } }, 'ab'],
  [{ words: { $in: ['café'] } }, 'b'],
  [{ words: { $nin: ['queue', 'café'] } }, 'cd'],
  [{ words: { $exists: true } }, 'abc'],
  [{ words: { $exists: false } }, 'd'],
  [{ likes: 10 }, 'a'],
  [{ likes: '10' }, 'c'],
  [{ likes: { $in: [10, 2.5] } }, 'ab'],
  [{ likes: { $gt: 2.5 } }, 'a'],
  [{ likes: { $gte: 2.5, $lt: 10 } }, 'b'],
  [{ likes: { $lte: 10 } }, 'ab'],
  [{ big: { $in: [2 ** 60] } }, 'c'],
  [{ own: true }, 'a'],
  [{ own: { $ne: false } }, 'acd'],
  [{ own: { $gte: 0 } }, ''],
  [{ text: long }, 'a'],
  [{ words: 'retry', own: false }, 'b'],
  [{ $and: [{ words: 'retry' }, { words: 'queue' }] }, 'a'],
  [{ $or: [{ own: false }, { $and: [{ words: { $ne: 'retry' } }, { likes: { $exists: true } }] }] }, 'bc'],
])('%j matches "%s"', async (filter, expected) => {
  const { matches } = await index.query({ vector: [1, 0], topK: 10, filter });
  expect(matches.map(({ id }) => id).join('')).toBe(expected);
});

test('takes an $or of 600 clauses', async () => {
  const filter = { $or: Array.from({ length: 600 }, (_, likes) => ({ likes })) };
  expect((await index.query({ vector: [1, 0], topK: 10, filter })).matches).toMatchObject([{ id: 'a' }]);
});

test.each<object>([
  { likes: { $gt: '2' } },
  { likes: { $near: 2 } },
  { likes: null },
  { likes: {} },
  { words: ['queue'] },
  { words: { $eq: ['queue'] } },
  { words: { $in: 'queue' } },
  { words: { $in: [] } },
  { $not: { own: true } },
  { $or: [] },
  { $and: [{}] },
])('refuses %j, even in an empty namespace', async (filter) => {
  await expect(connect(server.url, 'empty').query({ vector: [1, 0], topK: 1, filter })).rejects.toMatchObject({
    name: 'PineconeBadRequestError',
  });
});
