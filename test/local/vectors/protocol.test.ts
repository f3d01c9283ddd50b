import { randomUUID } from 'node:crypto';
import type { PineconeRecord } from '@pinecone-database/pinecone';
import { afterAll, describe, expect, test } from 'vitest';
import { startVectorIndex } from '../../../local/vectors/server.ts';
import { apiKey, connect } from './fixtures.ts';

const server = await startVectorIndex({ apiKey });
afterAll(server.close);

async function holding(records: PineconeRecord[], namespace: string = randomUUID()) {
  const index = connect(server.url, namespace);
  await index.upsert({ records });
  return index;
}

const east = { id: 'east', values: [2, 0], metadata: { sunny: true } };
const north = { id: 'north', values: [0, 1] };
const west = { id: 'west', values: [-1, 0] };
const many = (count: number, values = [1, 0]) => Array.from({ length: count }, (_, i) => ({ id: `r${i}`, values }));

test('ranks by cosine, and returns values and metadata only when asked', async () => {
  const index = await holding([west, north, east]);
  expect((await index.query({ vector: [5, 0], topK: 10_000 })).matches).toEqual([
    { id: 'east', score: 1, values: [] },
    { id: 'north', score: 0, values: [] },
    { id: 'west', score: -1, values: [] },
  ]);
  const { matches } = await index.query({ id: 'east', topK: 1, includeValues: true, includeMetadata: true });
  expect(matches).toEqual([{ ...east, score: 1 }]);
});

test('an upsert replaces the whole record, for filters too', async () => {
  const index = await holding([east]);
  const replacement = { id: 'east', values: [0, 3], metadata: { windy: true } };
  await index.upsert({ records: [east, replacement] });
  expect((await index.fetch({ ids: ['east', 'absent'] })).records).toEqual({ east: replacement });
  expect((await index.query({ vector: [1, 0], topK: 5, filter: { sunny: true } })).matches).toEqual([]);
});

test('fetches 1,000 long ids at once', async () => {
  const records = many(1000).map((record) => ({ ...record, id: `at://did:plc:example/post/${record.id}+#&` }));
  const found = await (await holding(records)).fetch({ ids: records.map(({ id }) => id) });
  expect(Object.keys(found.records)).toHaveLength(1000);
});

test('lists a prefix page by page', async () => {
  const index = await holding(['a_3', 'ab', 'a_', 'a_1', 'a_2', 'A_1'].map((id) => ({ id, values: [1] })));
  const first = await index.listPaginated({ prefix: 'a_', limit: 2 });
  const second = await index.listPaginated({ prefix: 'a_', limit: 2, paginationToken: first.pagination?.next });
  expect(first.vectors).toEqual([{ id: 'a_' }, { id: 'a_1' }]);
  expect(second.vectors).toEqual([{ id: 'a_2' }, { id: 'a_3' }]);
  expect(second.pagination).toBeUndefined();
});

test('deletes by id, by filter and wholesale, each within its namespace', async () => {
  const index = await holding([east, north, west], 'shrinking');
  const other = await holding([east, north, west], 'untouched');
  await index.deleteMany({ ids: ['north', 'absent'] });
  await index.deleteMany({ filter: { sunny: true } });
  expect((await index.listPaginated()).vectors).toEqual([{ id: 'west' }]);
  expect((await index.describeIndexStats()).namespaces).toMatchObject({
    shrinking: { recordCount: 1 },
    untouched: { recordCount: 3 },
  });

  await index.deleteAll();
  expect((await index.query({ vector: [1, 0], topK: 5 })).matches).toEqual([]);
  expect((await other.query({ vector: [1, 0], topK: 5 })).matches).toHaveLength(3);
  await expect(index.deleteAll()).rejects.toMatchObject({ name: 'PineconeNotFoundError' });
  await index.upsert({ records: [{ id: 'wider', values: [1, 2, 3] }] });
});

test('refuses a wrong key', async () => {
  await expect(connect(server.url, 'any', 'other').listPaginated()).rejects.toMatchObject({
    name: 'PineconeAuthorizationError',
  });
});

describe("Pinecone's limits", () => {
  const refusal = (message: RegExp) => ({ name: 'PineconeBadRequestError', message: expect.stringMatching(message) });
  const withMetadata = (json: string) => [{ ...west, metadata: JSON.parse(json) }];
  const text = (length: number) => ({ text: 'x'.repeat(length) });

  test.each<[string, PineconeRecord[], RegExp]>([
    ['a null', withMetadata('{"author":null}'), /must be a string, number, boolean or list of strings/],
    ['nested metadata', withMetadata('{"author":{"id":1}}'), /metadata\.author/],
    ['a list of numbers', withMetadata('{"years":[1]}'), /list of strings/],
    ['a field named like an operator', withMetadata('{"$in":1}'), /\$in/],
    ['metadata over 40 KB', [{ ...west, metadata: text(41_000) }], /40960 bytes/],
    ['an all-zero vector', [{ id: 'zero', values: [0, 0] }], /non-zero/],
    ['a value beyond 32 bits', [{ id: 'huge', values: [1e40, 0] }], /too large/],
    ['a non-ASCII id', [{ ...west, id: 'café' }], /ASCII/],
    ['an id over 512 characters', [{ ...west, id: 'x'.repeat(513) }], /512/],
    ['another dimension', [{ id: 'wide', values: [1, 2, 3] }], /dimension 3 does not match .* 2/],
    ['1,001 records', many(1000), /1000/],
    ['over 2 MB', many(60).map((record) => ({ ...record, metadata: text(40_000) })), /Request size/],
  ])('an upsert with %s writes nothing', async (_, records, message) => {
    const index = await holding([east]);
    await expect(index.upsert({ records: [north, ...records] })).rejects.toMatchObject(refusal(message));
    expect((await index.listPaginated()).vectors).toEqual([{ id: 'east' }]);
  });

  test('a query needs the right dimension, topK up to 10,000 and a result up to 4 MB', async () => {
    const index = await holding([east]);
    for (const batch of ['a', 'b', 'c']) {
      await index.upsert({ records: many(40).map(({ id }) => ({ ...west, id: batch + id, metadata: text(40_000) })) });
    }
    await expect(index.query({ vector: [1], topK: 1 })).rejects.toMatchObject(refusal(/dimension/));
    await expect(index.query({ vector: [1, 0], topK: 10_001 })).rejects.toMatchObject(refusal(/topK/));
    await expect(index.query({ vector: [1, 0], topK: 120, includeMetadata: true })).rejects.toMatchObject(
      refusal(/Response size/),
    );
  });
});
