import { timingSafeEqual } from 'node:crypto';
import type { Route } from '../../../shared/contract/routes/route.ts';
import { routes } from '../../../shared/contract/routes.ts';
import { Problem } from '../../../shared/platform/errors.ts';
import type { Host } from '../../../shared/platform/host.ts';
import { sha256 } from '../../../shared/platform/ids.ts';
import { shortened } from '../../../shared/platform/prompt-text.ts';
import { missingSecret, secretReader } from '../../../shared/platform/secrets.ts';
import type { HttpMiddleware } from './exchange.ts';

const MIN_TOKEN_LENGTH = 16;

const routeByKey = new Map<string, Route>(
  Object.values(routes).map((route) => [`${route.method} ${route.path}`, route]),
);

// Digests have one length, which the comparison needs.
const same = (a: string, b: string) => timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));

/** Finds the route and who is calling. Without a token, nothing is learned of which routes exist. */
export function authorise(host: Host): HttpMiddleware {
  const secrets = secretReader(host, ['QUILLGATE_TOKEN']);

  async function caller(authorization = ''): Promise<string> {
    const token = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
    if (!token) throw new Problem(401, 'token_missing', 'Send the header "Authorization: Bearer TOKEN"');
    const owners = (await secrets()).QUILLGATE_TOKEN;
    if (!owners) throw missingSecret(host, 'QUILLGATE_TOKEN');
    if (owners.length < MIN_TOKEN_LENGTH)
      throw new Problem(503, 'token_too_short', `The owner's token must have at least ${MIN_TOKEN_LENGTH} characters`);
    if (!same(token, owners)) throw new Problem(401, 'token_refused', 'The token is not valid');
    return 'owner';
  }

  return {
    async before({ event }) {
      const route = routeByKey.get(event.routeKey);
      event.by = route?.scope === 'public' ? 'anyone' : await caller(event.headers.authorization);
      if (!route)
        throw new Problem(
          404,
          'route_not_found',
          `There is no route ${event.requestContext.http.method} ${shortened(event.rawPath, 200)}`,
        );
      event.route = route;
    },
  };
}
