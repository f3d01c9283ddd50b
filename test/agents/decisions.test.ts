import { beforeAll, describe, expect, test } from 'vitest';
import { responds } from '../fakes/chat-model.ts';
import { useProduct } from '../product.ts';

const product = useProduct({ chat: true });

const reader = () => product.account({ collection: 'sky' });
beforeAll(async () => {
  const user = await reader();
  const texts = [
    'Saw the Andromeda galaxy through a telescope',
    'A meteor shower peaks in the night sky tonight',
    'Astronomers found a new exoplanet',
  ];
  await user.see(...texts.map((text, i) => ({ id: `p${i}`, text })));
  await user.idle();
});

describe('an agent', () => {
  const agent = { name: 'Ines', interests: ['astronomy'], personality: 'Curious and brief' };
  const said = (more) => ({ action: 'LIKE', post: 2, reason: 'It is about the sky', content: null, ...more });
  async function decision(answer) {
    product.model.says(answer);
    return (await reader()).decide({ body: { agent, size: 3 } });
  }

  test('reads the feed text, and says which post it means and why', async () => {
    const feed = await (await reader()).getFeed({ query: { interests: agent.interests, size: 3 } });
    expect(await decision(said())).toMatchObject({
      action: 'LIKE',
      postId: feed.items[1].id,
      reason: 'It is about the sky',
    });
    const [system, user] = product.model.requests[0].messages.map(({ content }) => content);
    expect(system).toMatch(/Ines[\s\S]*astronomy[\s\S]*Curious and brief/);
    expect(user).toContain(`Post #2:\n"${feed.items[1].text}"`);
  });

  test('gives content for a reply or a reshare, and no post for a scroll', async () => {
    for (const action of ['REPLY', 'RESHARE'])
      expect(await decision(said({ action, content: 'What a sky' }))).toMatchObject({ action, content: 'What a sky' });
    expect(await decision(said({ action: 'SCROLL' }))).toEqual({ action: 'SCROLL', reason: 'It is about the sky' });
  });

  test.each([
    ['an action that does not exist', said({ action: 'FOLLOW' }), /FOLLOW/],
    ['a post that is not in the feed', said({ post: 4 }), /no post from 1 to 3/],
    ['a reply without words', said({ action: 'REPLY' }), /no content/],
    ['talk instead of a decision', 'Hmm, hard to say.', /not the JSON/],
    ['a failing model', responds(400, { error: { message: 'Retired' } }), /Retired/],
  ])('%s is an error, not a scroll', async (_, answer, cause) => {
    await expect(decision(answer)).rejects.toMatchObject({ status: 502, message: expect.stringMatching(cause) });
  });
});
