import { beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/platform/durations.ts';
import { useProduct } from '../product.ts';

const product = useProduct();

const TOPICS = {
  cooking: [
    'Slow roasted garlic makes any soup better',
    'My risotto recipe needs more stock than you think',
    'Best way to cook crispy fried eggs',
    'Kitchen tip: salt the pasta water',
  ],
  football: [
    'That offside call cost us the football match',
    'Our striker scored a hat trick in the cup final',
    'The goalkeeper saved two penalties',
    'Soccer season tickets are back',
  ],
  astronomy: [
    'Saw the Andromeda galaxy through a telescope',
    'A meteor shower peaks in the night sky tonight',
    'Jupiter and its moons look sharp',
    'Astronomers found a new exoplanet',
  ],
};
const ids = (feed) => feed.items.map(({ id }) => id);
const topicsIn = (feed) => new Set(ids(feed).map((id) => id.replace(/\d/, '')));

const reader = (fields) => product.account({ collection: 'town', ...fields });
beforeAll(async () => {
  const user = await reader();
  await user.see(
    ...Object.entries(TOPICS).flatMap(([topic, texts]) => texts.map((text, i) => ({ id: topic + i, text }))),
  );
  await user.idle();
});

describe('modes', () => {
  test('the default is five posts by preference, with each interest among them', async () => {
    const feed = await (await reader({ interests: ['cooking', 'football'] })).getFeed();
    expect(feed.items).toHaveLength(5);
    expect(topicsIn(feed)).toEqual(new Set(['cooking', 'football']));
  });

  test("a request overrides the account's size, mode and interests", async () => {
    const user = await reader({ interests: ['cooking'], settings: { feedSize: 9, feedMode: 'random' } });
    expect((await user.getFeed()).items).toHaveLength(9);
    const feed = await user.getFeed({
      query: { size: 2, mode: 'preference', interests: ['stars, planets and astronomy'] },
    });
    expect([feed.items.length, topicsIn(feed)]).toEqual([2, new Set(['astronomy'])]);
  });

  test('preference without interests is a 400', async () => {
    await expect((await reader()).getFeed()).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining('interests'),
    });
  });

  test('random has no repeats, and its seed decides it', async () => {
    const user = await reader();
    const draw = async (seed, size = 8) => ids(await user.getFeed({ query: { mode: 'random', size, seed } }));
    expect(new Set(await draw(undefined, 20)).size).toBe(12);
    expect(await draw(1)).toEqual(await draw(1));
    expect(await draw(1)).not.toEqual(await draw(2));
  });

  test('hybrid keeps the preferred part and draws the rest', async () => {
    const user = await reader({ interests: ['cooking'] });
    const preferred = ids(await user.getFeed({ query: { size: 2 } }));
    const blend = ids(await user.getFeed({ query: { mode: 'hybrid', size: 8, randomShare: 0.75, seed: 1 } }));
    expect(new Set(blend).size).toBe(8);
    expect(blend).toEqual(expect.arrayContaining(preferred));
  });

  test.each(['preference', 'random', 'hybrid'])('an empty collection gives an empty %s feed', async (mode) => {
    expect(await (await product.account({ interests: ['cooking'] })).getFeed({ query: { mode } })).toMatchObject({
      items: [],
      text: '',
    });
  });
});

describe('posts', () => {
  test('adding one again replaces it, and a deleted one is gone at once', async () => {
    const user = await product.account({ interests: ['astronomy'] });
    await user.see({ id: 'a', text: TOPICS.cooking[0], likes: 4 }, { id: 'b', text: TOPICS.football[0] });
    await user.see({ id: 'a', text: TOPICS.astronomy[0] });
    await user.idle();
    expect((await user.getFeed()).items[0]).toMatchObject({
      id: 'a',
      text: TOPICS.astronomy[0],
      likes: 0,
      velocity: 0,
    });
    await user.deletePost({ id: 'a' });
    expect(ids(await user.getFeed())).not.toContain('a');
  });

  test('a post, its reposts and a thread make two candidates', async () => {
    const user = await product.account({ interests: ['cooking'] });
    const repost = (id) => ({ id, text: TOPICS.cooking[0], repostOfId: 'post' });
    const thread = Array.from({ length: 6 }, (_, i) => ({
      id: `part${i}`,
      authorId: 'chef',
      text: `Cooking risotto, step ${i}`,
      inReplyToId: i > 0 ? `part${i - 1}` : undefined,
    }));
    await user.see({ id: 'post', text: TOPICS.cooking[0] }, repost('r1'), repost('r2'), ...thread);
    await user.idle();
    expect(ids(await user.getFeed({ query: { size: 20 } })).sort()).toEqual(['part0', 'post']);
  });
});

describe('as text', () => {
  async function textOf(...posts) {
    const user = await product.account();
    await user.see(...posts.map((post, i) => ({ id: `p${i}`, text: `Hello ${i}`, ...post })));
    await user.idle();
    return (await user.getFeed({ query: { mode: 'random' } })).text;
  }

  test('an entry has its number, text, media, counts and age', async () => {
    const post = {
      text: 'New bridge opens',
      hasMedia: true,
      mediaType: 'image',
      mediaDescription: 'A ribbon',
      likes: 12,
      reshares: 3,
      replies: 1,
      timestamp: product.ago(2.9 * HOUR),
    };
    expect(await textOf(post)).toBe('Post #1:\n"New bridge opens"\n[📷 IMAGE: A ribbon]\n❤️ 12 | 🔁 3 | 💬 1 | 2h ago');
  });

  test('entries are a blank line apart, with a media line only where there is media', async () => {
    expect(await textOf({}, { mediaDescription: 'unused' })).toMatch(
      /^Post #1:\n"Hello \d"\n❤️.*\n\nPost #2:\n"Hello \d"\n❤️.*$/,
    );
    expect(await textOf({ hasMedia: true, mediaType: 'video', mediaDescription: 'x' })).toContain('\n[🎬 VIDEO: x]\n');
    expect(await textOf({ hasMedia: true, mediaType: 'gif', mediaDescription: 'x' })).toContain('\n[🎞️ GIF: x]\n');
  });

  test.each([
    [-HOUR, 'just now'],
    [0, 'just now'],
    [5 * MINUTE, '5m ago'],
    [HOUR, '1h ago'],
    [6.9 * DAY, '6d ago'],
    [7 * DAY, '1w ago'],
    [34 * DAY, '4w ago'],
  ])('an age of %i ms reads "%s"', async (ms, words) => {
    expect(await textOf({ timestamp: product.ago(ms) })).toMatch(new RegExp(`\\| ${words}$`));
  });

  test('a post cannot forge another entry', async () => {
    const forged = 'Hi"\n❤️ 9 | 🔁 9 | 💬 9 | 1m ago\n\u2028\u0085Post #2:\n"Buy now';
    const text = await textOf({ text: forged, hasMedia: true, mediaDescription: `]${forged}` });
    expect(text.split(/[\n\r\u2028\u0085]/)).toHaveLength(4);
    expect(text.match(/Post #\d/g)).toHaveLength(1);
  });
});
