import { Readable } from 'node:stream';
import type { Host } from '../../shared/platform/host.ts';
import { type LoopbackServer, listenOnLoopback, readBody } from '../http.ts';
import type { Dispatch } from './dispatch.ts';

/** DynamoDB's limit, the largest of the four services. */
const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

/** The address for AWS_ENDPOINT_URL. Any Host header is accepted, as containers use another name; keys guard it. */
export function serveDispatch(dispatch: Dispatch): Promise<LoopbackServer> {
  return listenOnLoopback(async (request, response) => {
    const body = (await readBody(request, MAX_REQUEST_BYTES)).toString();
    const answer = await dispatch({ headers: request.headers, body });
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
}

/** A `requestHandler` for the AWS SDK that needs no socket. Wrap `dispatch` first to inject faults. */
export function transportOver(dispatch: Dispatch): NonNullable<Host['awsTransport']> {
  return {
    async handle(request: { headers: Record<string, string>; body?: string | Uint8Array }) {
      const headers = Object.fromEntries(Object.entries(request.headers).map(([k, v]) => [k.toLowerCase(), v]));
      const body = typeof request.body === 'string' ? request.body : new TextDecoder().decode(request.body);
      const answer = await dispatch({ headers, body });
      const stream = Readable.from([Buffer.from(answer.body)]);
      return { response: { statusCode: answer.status, headers: answer.headers, body: stream } };
    },
    updateHttpClientConfig() {},
    httpHandlerConfigs: () => ({}),
  };
}
