// A link, or a bare domain with one of the endings that the tests use.
const LINK = /https?:\/\/\S*[\w/]|(?<![\w@./-])(?:[\w-]+\.)+(?:com|org|net|io|dev)\b(?:\/\S*[\w/])?/g;
const MENTION = /(?<![\w/])@(\w{1,20})/g;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Every version of every post. Versions of one post share `chain`, which holds its counts and whether it is gone. */
export function createPosts({ now, accounts }) {
  const versions = new Map();
  // Beyond 2^53, as the real ones are.
  let lastId = 1_900_000_000_000_000_000n;
  const nextId = () => `${++lastId}`;

  const mentionedIn = (text) =>
    Array.from(text.matchAll(MENTION), ([, handle]) =>
      [...accounts.values()].find((account) => account.handle.toLowerCase() === handle.toLowerCase()),
    ).filter(Boolean);

  function add(author, text, { parent, quoted, reposted, media = [], chain, id = nextId(), ...rest } = {}) {
    const post = { id, author, text, parent, quoted, reposted, media, at: now(), ...rest };
    post.chain = chain ?? { ids: [], likes: 0 };
    post.chain.ids.push(id);
    post.conversationId = parent?.conversationId ?? post.chain.ids[0];
    post.links = text.match(LINK) ?? [];
    post.mentions = [
      ...new Set([...(parent && parent.author !== author ? [parent.author] : []), ...mentionedIn(text)]),
    ];
    versions.set(id, post);
    return post;
  }

  const isShown = (post) => !post.chain.gone && !(post.hiddenUntil > now());

  /** Its text and entities as X returns them. */
  function body({ id, text, author, parent, quoted, media, mentions }) {
    const urls = [];
    const shorten = (expanded_url, more) => {
      urls.push({ url: `https://t.co/${id.slice(-8)}x${urls.length}`, expanded_url, ...more });
      return urls.at(-1).url;
    };
    const opening = parent && parent.author !== author && !text.startsWith(`@${parent.author.handle} `);
    const pieces = [
      opening && `@${parent.author.handle}`,
      escaped(text.normalize('NFC').replace(LINK, (url) => shorten(/^http/.test(url) ? url : `http://${url}`))),
      media[0] && shorten(`https://x.com/${author.handle}/status/${id}/photo/1`, { media_key: media[0].key }),
      quoted && shorten(`https://twitter.com/${quoted.author.handle}/status/${quoted.id}`),
    ];
    const entities = {
      ...(urls.length > 0 && { urls }),
      ...(mentions.length > 0 && { mentions: mentions.map(({ id, handle }) => ({ id, username: handle })) }),
    };
    return { text: pieces.filter(Boolean).join(' '), entities };
  }

  const referencesOf = ({ parent, quoted, reposted }) =>
    Object.entries({ replied_to: parent, quoted, retweeted: reposted }).filter(([, post]) => post);

  /** `word` is the vocabulary: "tweet" or "post". Only the fields that were asked for are given. */
  function view(post, word, asked) {
    const whole = body(post);
    const isLong = post.text.length > 280;
    const references = referencesOf(post).map(([type, { id }]) => ({ type, id }));
    const replies = [...versions.values()].filter(({ parent }) => parent?.chain === post.chain).length;
    const fields = {
      author_id: post.author.id,
      created_at: new Date(post.at - (post.at % 1_000)).toISOString(),
      conversation_id: post.conversationId,
      in_reply_to_user_id: post.parent?.author.id,
      lang: post.language ?? 'en',
      reply_settings: post.replySettings ?? 'everyone',
      entities: isLong ? undefined : whole.entities,
      attachments: post.media.length > 0 ? { media_keys: post.media.map(({ key }) => key) } : undefined,
      [`note_${word}`]: isLong ? whole : undefined,
      [`referenced_${word}s`]: references.length > 0 ? references : undefined,
      public_metrics: {
        like_count: post.chain.likes,
        reply_count: replies,
        [`re${word}_count`]: post.chain.reposts ?? 0,
        quote_count: 0,
        impression_count: 40 * post.chain.likes,
      },
    };
    return {
      id: post.id,
      text: isLong ? `${whole.text.slice(0, 270)}…` : whole.text,
      [`edit_history_${word}_ids`]: post.chain.ids,
      ...Object.fromEntries(Object.entries(fields).filter(([name]) => asked.includes(name))),
      ...post.overrides,
    };
  }

  return {
    add,
    view,
    nextId,
    referencesOf,
    isShown,
    get: (id) => versions.get(id),
    /** The latest version of each post that is not gone, oldest first. */
    latest: () => [...versions.values()].filter(({ id, chain }) => !chain.gone && chain.ids.at(-1) === id),
  };
}
