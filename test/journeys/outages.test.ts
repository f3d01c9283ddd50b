import { afterAll, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/platform/durations.ts';
import { startSearchServices } from '../fakes/search-services.ts';
import { until, useProduct } from '../product.ts';

const services = await startSearchServices();
afterAll(services.close);
const product = useProduct({ env: services.env });

async function load(user) {
  await user.addNotes({
    body: { notes: [{ path: 'kiln.md', text: 'A kiln that cools slowly cracks fewer stoneware pots.' }] },
  });
  await user.addHistory({
    body: { posts: [{ id: 'old', text: 'Unloaded the kiln', likes: 5, reposts: 0, createdAt: product.ago(3 * DAY) }] },
  });
  await user.see({ id: 'new', text: 'My kiln cracked every pot' });
}

async function expectAllFound(user) {
  expect((await user.listSeeds()).items).toMatchObject([{ origin: 'extractive' }]);
  expect((await user.findWinners({ query: { topic: 'kiln' } })).items).toMatchObject([{ id: 'old' }]);
  expect((await user.getFeed({ query: { interests: ['kiln'] } })).items).toMatchObject([{ id: 'new' }]);
}

test.each(['embeddings', 'index'])('with the %s down, nothing that was accepted is lost', async (service) => {
  const user = await product.account();
  services.down = service;
  await load(user);
  const failures = () => product.logs.filter(({ message }) => message.startsWith('A job failed')).length;
  await until(() => failures() >= 3);
  await until(async () => (await user.getStatus()).delays.length > 0);
  expect(await user.getStatus()).toMatchObject({ pending: 3, delays: [expect.stringContaining('being moved')] });
  await expect(user.getFeed({ query: { interests: ['kiln'] } })).rejects.toMatchObject({ status: 502 });

  services.down = undefined;
  product.logs.length = 0;
  product.advance(MINUTE);
  await product.sweep();
  await user.idle();
  await expectAllFound(user);
});

test('a rebuild fills a new generation of the index from the table, and clears the old one', async () => {
  const user = await product.account();
  await load(user);
  await user.idle();
  const spaces = async () => Object.keys(await services.namespaces()).filter((name) => name.endsWith(`.${user.id}`));
  const before = await spaces();

  await product.api.rebuildIndex({});
  await user.idle();
  await expectAllFound(user);
  const after = await spaces();
  expect([before.length, after.length]).toEqual([4, 4]);
  expect(after.filter((name) => before.includes(name))).toEqual([]);
});
