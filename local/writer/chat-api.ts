import { randomUUID } from 'node:crypto';
import {
  HttpError,
  headerEquals,
  type LoopbackServer,
  listenOnLoopback,
  readJson,
  requestUrl,
  sendJson,
} from '../http.ts';
import { parseChatRequest } from './chat-request.ts';
import type { Complete, Completion } from './engine.ts';

// Many times what fits in the model's context.
const MAX_BODY_BYTES = 256 * 1024;

const CODES: Record<number, string> = { 401: 'invalid_api_key', 404: 'not_found' };

function errorBody({ status, message }: HttpError) {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type, param: null, code: CODES[status] ?? null } };
}

/** Serves OpenAI's POST /v1/chat/completions. */
export function serveChat(
  complete: Complete,
  { apiKey, model }: { apiKey: string; model: string },
): Promise<LoopbackServer> {
  return listenOnLoopback(
    async (request, response) => {
      const left = new AbortController();
      response.once('close', () => left.abort());
      if (!headerEquals(request, 'authorization', `Bearer ${apiKey}`)) {
        throw new HttpError(401, 'Incorrect API key provided.');
      }
      const route = `${request.method} ${requestUrl(request).pathname}`;
      if (route !== 'POST /v1/chat/completions') throw new HttpError(404, `Invalid URL (${route})`);

      const chat = parseChatRequest(await readJson(request, MAX_BODY_BYTES));
      if (chat.model !== model) {
        throw new HttpError(404, `The model ${chat.model} does not exist. This server has ${model}.`);
      }
      sendJson(response, 200, completionBody(model, await complete(chat, left.signal)));
    },
    { errorBody },
  );
}

function completionBody(model: string, { content, finishReason, ...usage }: Completion) {
  const message = { role: 'assistant', content, refusal: null };
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model,
    choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason }],
    usage: {
      prompt_tokens: usage.promptTokens,
      completion_tokens: usage.completionTokens,
      total_tokens: usage.promptTokens + usage.completionTokens,
      prompt_tokens_details: { cached_tokens: usage.cachedTokens },
    },
  };
}
