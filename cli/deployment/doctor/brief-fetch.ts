import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../failure.ts';

const TRIES = 3;
/** API Gateway gives up after 30 s. */
const TIMEOUT_MS = 45_000;

/** Tries again only when the gateway throttles. A problem that Quillgate reports is the finding, and may have cost money. */
export const briefFetch: typeof fetch = async (input, init = {}) => {
  const { origin } = new URL(String(input));
  const headers = new Headers(init.headers);
  if (init.method === 'POST') headers.set('idempotency-key', crypto.randomUUID());
  for (let tried = 1; ; tried++) {
    const [response, body] = await fetch(input, {
      ...init,
      headers,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
      .then(async (response) => [response, await response.text()] as const)
      .catch((cause) => {
        throw new Failure('unavailable', `${origin} cannot be reached (${cause.cause?.code ?? cause.message}).`, {
          cause,
        });
      });
    const type = response.headers.get('content-type') ?? '';
    if (response.ok && headers.has('authorization') && !type.includes('json'))
      throw new Failure('unavailable', `${origin} answers, but not as Quillgate does.`);
    const isThrottled = [429, 503].includes(response.status) && !type.includes('problem+json');
    if (!isThrottled || tried === TRIES) return new Response(body || null, response);
    await sleep(tried * 1_000);
  }
};
