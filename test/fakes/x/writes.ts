import { invalid, problems } from './problems.ts';

/** The calls that change something. Each takes `{ account, id, body, type }`. */
export function createWrites({ now, posts }) {
  const uploads = new Map();

  function create(account, { text = '', reply, media }) {
    const attached = media?.media_ids.map((id) => uploads.get(id)) ?? [];
    if (attached.length > 4 || attached.some((upload) => upload?.account !== account))
      return invalid('Your media IDs are invalid.');
    if (!text && attached.length === 0) return invalid('Please include either text or media in your Tweet.');
    const parent = reply && posts.get(reply.in_reply_to_tweet_id);
    if (reply && !(parent && posts.isShown(parent))) return problems.parent_missing();
    const isInvited = parent && (parent.mentions.includes(account) || parent.quoted?.author === account);
    if (parent && parent.author !== account && !isInvited) return problems.uninvited();
    if (posts.latest().some((post) => post.author === account && post.text === text)) return problems.duplicate();

    const post = posts.add(account, text, { parent, media: attached, hiddenUntil: now() + account.lag });
    account.lag = 0;
    account.billed += post.links.length > 0 ? 200 : isInvited && parent.author !== account ? 10 : 15;
    const view = posts.view(post, 'tweet', []);
    return [201, { data: { id: view.id, text: view.text } }];
  }

  return {
    'POST /2/tweets'({ account, body, type }) {
      if (type !== 'application/json')
        return invalid('Requests with bodies must have content-type of application/json.');
      const planned = account.failures[0];
      const failure = planned && planned.after-- === 0 && account.failures.shift().failure;
      if (problems[failure]) return problems[failure](now());
      const answer = create(account, JSON.parse(body));
      if (failure === 'stored_then_504') return [504, { title: 'Gateway Timeout' }];
      return failure === 'stored_then_cut' ? 'cut' : answer;
    },

    'DELETE /2/tweets/:id'({ account, id }) {
      const post = posts.get(id);
      if (!post || post.chain.gone) return [200, { data: { deleted: false } }];
      if (post.author !== account) return problems.forbidden();
      post.chain.gone = true;
      return [200, { data: { deleted: true } }];
    },

    async 'POST /2/media/upload'({ account, body, type }) {
      const form = await new Response(body, { headers: { 'content-type': type } }).formData();
      if (!form.get('media')?.size || !/^tweet_(image|gif)$/.test(form.get('media_category')))
        return invalid('media and media_category are required');
      const id = posts.nextId();
      uploads.set(id, { account, key: `3_${id}` });
      return [200, { data: { id, media_key: `3_${id}`, expires_after_secs: 86_400 } }];
    },

    'POST /2/media/metadata'({ account, body }) {
      const { id, metadata } = JSON.parse(body);
      const alt = metadata.alt_text.text;
      if (uploads.get(id)?.account !== account || [...alt].length > 1_000) return invalid('The metadata is not valid');
      uploads.get(id).alt = alt;
      return [200, { data: { id, associated_metadata: metadata } }];
    },
  };
}
