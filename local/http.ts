import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface LoopbackServer {
  /** Without a trailing slash. */
  url: string;
  port: number;
  close(): Promise<void>;
}

/** A refusal that the caller caused. Each server words it in its own protocol. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

/** Serves on 127.0.0.1 only. `errorBody` shapes whatever `handle` throws; anything but an HttpError is a 500. */
export async function listenOnLoopback(
  handle: (request: IncomingMessage, response: ServerResponse) => void | Promise<void>,
  {
    port = 0,
    maxHeaderBytes = 16 * 1024,
    errorBody = ({ message }) => ({ message }),
  }: { port?: number; maxHeaderBytes?: number; errorBody?: (error: HttpError) => unknown } = {},
): Promise<LoopbackServer> {
  const server = createServer({ maxHeaderSize: maxHeaderBytes }, async (request, response) => {
    try {
      await handle(request, response);
    } catch (cause) {
      if (response.headersSent) return void response.destroy();
      const message = cause instanceof Error ? cause.message : String(cause);
      const error = cause instanceof HttpError ? cause : new HttpError(500, message, { cause });
      sendJson(response, error.status, errorBody(error));
    }
  });
  // Clients share this event loop. After a stall, Node's 5 s default would close a socket just as one reuses it.
  server.keepAliveTimeout = 120_000;
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://127.0.0.1:${bound}`,
    port: bound,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Throws a 413 beyond `maxBytes`. The excess is read and dropped, or the client would see a reset and no answer. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size > maxBytes) throw new HttpError(413, `The request is ${size} bytes, and the limit is ${maxBytes} bytes.`);
  return Buffer.concat(chunks);
}

/** An empty body reads as `{}`. */
export async function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const body = await readBody(request, maxBytes);
  try {
    return body.length === 0 ? {} : JSON.parse(body.toString());
  } catch (cause) {
    throw new HttpError(400, 'The request body is not valid JSON.', { cause });
  }
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(body);
  response.writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) });
  response.end(text);
}

export function requestUrl(request: IncomingMessage): URL {
  return new URL(`http://127.0.0.1${request.url ?? '/'}`);
}

/** Compares in constant time. */
export function headerEquals(request: IncomingMessage, name: string, expected: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  const given = request.headers[name];
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(expected));
}
