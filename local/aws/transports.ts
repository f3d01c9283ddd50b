import { Readable } from 'node:stream';
import type { Host } from '../../shared/platform/host.ts';
import { type LoopbackServer, listenOnLoopback, readBody } from '../http.ts';
import type { Dispatch } from './dispatch.ts';
import { callS3, isForS3, type WireRequest, type WireResponse } from './s3-protocol.ts';

/** DynamoDB's limit, and more than any object that a function stores. */
const MAX_REQUEST_BYTES = 16 * 1024 * 1024;

const answerTo = (dispatch: Dispatch, request: WireRequest): Promise<WireResponse> =>
  isForS3(request) ? callS3(dispatch, request) : dispatch({ headers: request.headers, body: request.body.toString() });

/** The address for AWS_ENDPOINT_URL. Any Host header is accepted, as containers use another name; keys guard it. */
export function serveDispatch(dispatch: Dispatch): Promise<LoopbackServer> {
  return listenOnLoopback(async (request, response) => {
    const { method = '', url = '', headers } = request;
    const answer = await answerTo(dispatch, { method, url, headers, body: await readBody(request, MAX_REQUEST_BYTES) });
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
}

type SdkRequest = {
  method: string;
  path: string;
  query?: Record<string, string>;
  headers: Record<string, string>;
  body?: string | Uint8Array;
};

/** A `requestHandler` for the AWS SDK that needs no socket. Wrap `dispatch` first to inject faults. */
export function transportOver(dispatch: Dispatch): NonNullable<Host['awsTransport']> {
  return {
    async handle({ method, path, query, body = '', ...request }: SdkRequest) {
      const headers = Object.fromEntries(Object.entries(request.headers).map(([k, v]) => [k.toLowerCase(), v]));
      const url = `${path}?${new URLSearchParams(query)}`;
      const bytes = typeof body === 'string' ? Buffer.from(body) : Buffer.concat([body]);
      const answer = await answerTo(dispatch, { method, url, headers, body: bytes });
      const stream = Readable.from([Buffer.from(answer.body)]);
      return { response: { statusCode: answer.status, headers: answer.headers, body: stream } };
    },
    updateHttpClientConfig() {},
    httpHandlerConfigs: () => ({}),
  };
}
