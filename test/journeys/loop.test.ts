import { expect, test } from 'vitest';
import { DAY } from '../../shared/platform/durations.ts';
import { useProduct } from '../product.ts';

const product = useProduct({ chat: true });

test('notes, winners and the feed lead to a reply that is published once it is approved', async () => {
  const ada = await product.account({ interests: ['beekeeping'], voice: 'Dry and exact' });

  product.model.says({ hooks: [{ hook: 'A crowded hive swarms in May', format: 'tip' }] });
  const note =
    '# Swarms\n\nA hive swarms when the brood box is crowded. Add a second box before the bees raise queen cells.';
  await ada.addNotes({ body: { notes: [{ path: 'swarms.md', text: note }] } });
  const past = (id, text, likes) => ({ id, text, likes, reposts: 0, createdAt: product.ago(5 * DAY) });
  await ada.addHistory({
    body: {
      posts: [
        past('hit', 'My bees swarm whenever the hive runs out of room', 90),
        past('miss', 'Rainy day at the office', 1),
      ],
    },
  });
  await ada.see(
    { id: 'swarm', text: 'Half of my bees left the hive in a swarm this morning. What did I do wrong?' },
    { id: 'tax', text: 'Filed the quarterly tax return with an hour to spare' },
  );
  await ada.idle();
  expect((await ada.listSeeds()).items).toMatchObject([
    { text: 'A crowded hive swarms in May', engagementWeight: 0.5 },
  ]);

  const [found] = (await ada.getFeed({ query: { size: 1 } })).items;
  expect(found.id).toBe('swarm');

  const text = 'Bees mostly swarm when the hive is crowded. Was the brood box full?';
  product.model.says({ text });
  const draft = await ada.reply(found.id);
  expect(draft).toMatchObject({ text, status: 'pending', origin: 'model' });
  expect(draft.sources.map(({ type }) => type)).toEqual(['winner', 'note']);
  expect(await ada.published()).toEqual([]);

  const sent = await ada.send(draft);
  expect(sent.history.map(({ action }) => action)).toEqual(['created', 'approved', 'verified', 'claimed', 'posted']);
  expect(await ada.published()).toMatchObject([{ id: sent.post.id, text, inReplyToId: 'swarm' }]);
});
