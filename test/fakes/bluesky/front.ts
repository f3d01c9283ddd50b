import { listenOnLoopback, readBody, requestUrl } from '../../../local/http.ts';
import { MINUTE } from '../../../shared/platform/durations.ts';
import { failure, type Server } from './xrpc.ts';

const PUBLISH = 'com.atproto.repo.putRecord';
const LOG_IN = 'com.atproto.server.createSession';
const REFRESH = 'com.atproto.server.refreshSession';

const ownerOf = (token) => token && JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString()).sub;

/**
 * What the product talks to: it passes calls on to the server, counts them and makes them fail. Like bsky.social,
 * the address for logging in is not the PDS's, which only the DID document names.
 */
export async function startFront(server: Server, { now }) {
  const calls = [];
  const issued = [];
  const expired = new Set();
  const lags = new Map();
  const hidden = new Map();
  let rules = [];

  // Each takes the place of `proceed()`, and gives nothing to cut the connection.
  const failures = {
    stored_then_504: (proceed) => proceed().then(() => failure(504, 'UpstreamTimeout')),
    stored_then_cut: (proceed) => proceed().then(() => undefined),
    dropped_with_503: () => failure(503, 'NotEnoughResources'),
    no_id: () => ({ status: 200, body: {} }),
    rate_limit: () => ({
      ...failure(429, 'RateLimitExceeded', 'Rate Limit Exceeded'),
      headers: { 'ratelimit-reset': `${Math.ceil((now() + 10 * MINUTE) / 1000)}` },
    }),
    forbidden: () => failure(403, 'Forbidden'),
    invalid: () => failure(400, 'InvalidRequest', 'Invalid app.bsky.feed.post record'),
  };

  async function passOn(call) {
    const { method, did, token } = call;
    if (expired.has(token)) return failure(400, 'ExpiredToken', 'Token has expired');
    if (method.startsWith('app.bsky.')) await server.settle();
    const answer = await server.answer(call);
    const { status, body } = answer;
    if (status !== 200) return answer;
    if ([LOG_IN, REFRESH].includes(method)) {
      // A real token is the same when it is issued again within the second.
      expired.delete(body.accessJwt);
      issued.push(body);
      const service = [{ id: '#atproto_pds', type: 'AtprotoPersonalDataServer', serviceEndpoint: pds.url }];
      return { status, body: { ...body, didDoc: { id: body.did, service } } };
    }
    if (method === PUBLISH) front.wrote(did, body.uri);
    if (body?.posts) body.posts = body.posts.filter(({ uri }) => !(hidden.get(uri) > Date.now()));
    return answer;
  }

  function answer(call) {
    calls.push(call);
    const rule = rules.find(({ did, method }) => did === call.did && method === call.method);
    if (!rule || expired.has(call.token) || rule.after-- > 0) return passOn(call);
    rules = rules.filter((other) => other !== rule);
    return rule.answer(() => passOn(call), call);
  }

  const listen = (serves) =>
    listenOnLoopback(async (request, response) => {
      const { pathname, searchParams: params } = requestUrl(request);
      const method = pathname.replace('/xrpc/', '');
      const type = request.headers['content-type'];
      const token = request.headers.authorization?.replace('Bearer ', '');
      const bytes = await readBody(request, 5_000_000);
      const input = type === 'application/json' ? JSON.parse(bytes.toString()) : type && bytes;
      const given = serves(method)
        ? await answer({ method, input, type, token, did: ownerOf(token), ...(request.method === 'GET' && { params }) })
        : failure(404, 'XRPCNotSupported');
      if (!given) return void response.destroy();
      response.writeHead(given.status, { 'content-type': 'application/json', ...given.headers });
      response.end(typeof given.body === 'string' ? given.body : JSON.stringify(given.body));
    });
  const entry = await listen((method) => method === LOG_IN);
  const pds = await listen((method) => method !== LOG_IN);

  const front = {
    url: entry.url,
    pdsUrl: pds.url,
    tokens: () => issued.flatMap(({ accessJwt, refreshJwt }) => [accessJwt, refreshJwt]),
    wrote(did, uri) {
      if (lags.has(did)) hidden.set(uri, Date.now() + lags.get(did));
      lags.delete(did);
    },
    controls: {
      /** The product's calls of one method for this user. */
      calls: ({ authorId }, name) => calls.filter(({ did, method }) => did === authorId && method === name),
      writes: (user) => front.controls.calls(user, PUBLISH).length,
      /** Answers one call with `answer(proceed, call)`. */
      intercept: ({ authorId }, method, answer, { after = 0 } = {}) =>
        void rules.push({ did: authorId, method, answer, after }),
      fail: (user, name, options) => front.controls.intercept(user, PUBLISH, failures[name], options),
      lag: ({ authorId }, ms) => void lags.set(authorId, ms),
      /** Ends the product's access tokens, as two hours would. */
      expire({ authorId }) {
        for (const { did, accessJwt } of issued) if (did === authorId) expired.add(accessJwt);
      },
    },
    close: () => Promise.all([entry.close(), pds.close()]),
  };
  return front;
}
