import * as z from 'zod';
import {
  HttpError,
  headerEquals,
  type LoopbackServer,
  listenOnLoopback,
  readJson,
  requestUrl,
  sendJson,
} from '../http.ts';
import type { MiniLm } from './minilm.ts';
import { MINILM } from './prepare.ts';

const MAX_BODY_BYTES = 16 * 1024 * 1024;

// OpenAI's own limits: no empty string, and 2,048 inputs.
const embeddingsRequest = z.object({
  model: z.string(),
  input: z.preprocess(
    (input) => (typeof input === 'string' ? [input] : input),
    z.array(z.string().min(1, 'cannot be an empty string')).min(1).max(2048),
  ),
  encoding_format: z.enum(['float', 'base64']).default('float'),
  dimensions: z.literal(384, 'this model has 384 dimensions and cannot be shortened').optional(),
});

const CODES: Record<number, string> = { 401: 'invalid_api_key', 404: 'not_found' };

function errorBody({ status, message }: HttpError) {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type, param: null, code: CODES[status] ?? null } };
}

/** Serves OpenAI's POST /v1/embeddings. */
export function serveEmbeddings(embed: MiniLm['embed'], apiKey: string): Promise<LoopbackServer> {
  return listenOnLoopback(
    async (request, response) => {
      if (!headerEquals(request, 'authorization', `Bearer ${apiKey}`)) {
        throw new HttpError(401, 'Incorrect API key provided.');
      }
      const route = `${request.method} ${requestUrl(request).pathname}`;
      if (route !== 'POST /v1/embeddings') throw new HttpError(404, `Invalid URL (${route})`);

      const parsed = embeddingsRequest.safeParse(await readJson(request, MAX_BODY_BYTES));
      if (!parsed.success) throw new HttpError(400, z.prettifyError(parsed.error));
      const { model, input, encoding_format } = parsed.data;
      // Answering for another model would put two models' vectors in one index.
      if (model !== MINILM) throw new HttpError(404, `The model ${model} does not exist. This server has ${MINILM}.`);

      const data = (await embed(input)).map((vector, index) => ({
        object: 'embedding',
        index,
        embedding:
          encoding_format === 'float' ? vector : Buffer.from(Float32Array.from(vector).buffer).toString('base64'),
      }));
      // Nothing is billed.
      sendJson(response, 200, { object: 'list', data, model, usage: { prompt_tokens: 0, total_tokens: 0 } });
    },
    { errorBody },
  );
}
